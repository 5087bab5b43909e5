//! What is solid.

use carom::d2::{Body, BodyKind, Event, Shape};
use carom_scene::Role;

use super::*;

/// The solid, one-way and sensor things of each layer.
fn counts(level: &Level) -> Vec<[u64; 3]> {
    level.layers.iter().map(|layer| [layer.solid, layer.one_way, layer.sensors]).collect()
}

fn layers(names: &[&str]) -> String {
    map(&names.iter().fold(SET.to_owned(), |all, name| all + &layer(name, &["1"])))
}

#[test]
fn the_names_of_layers_say_what_they_are() {
    let level = read(&layers(&[
        "Ground",
        "Collision Layer",
        "wallsTop2",
        "Background walls",
        "One-way platforms",
        "LADDERS",
        "Wallpaper",
    ]));
    assert_eq!(
        counts(&level),
        [[0; 3], [1, 0, 0], [1, 0, 0], [0; 3], [0, 1, 0], [0, 0, 1], [0; 3]]
    );
    assert!(level.warnings.is_empty());
}

#[test]
fn where_nothing_is_marked_every_tile_is_solid_but_scenery() {
    let text =
        layers(&["Tile Layer 1", "Decor", "Far"]).replace(r#""Far""#, r#""Far" parallaxx="0.5""#);
    let level = read(&text);
    assert_eq!((counts(&level), level.warnings.len()), (vec![[1, 0, 0], [0; 3], [0; 3]], 1));
}

#[test]
fn the_games_choice_replaces_the_default() {
    let text = layers(&["Ground", "Walls", "Ledges", "Water", "Goal"]);
    let choose = |reader: LevelReader| open(&reader, &[("a.tmx", &text)]);
    let level = choose(
        LevelReader::new()
            .solid(["ground", "Roof"])
            .one_way(["Ledges"])
            .sensor(["Goal"])
            .empty(["Water"]),
    )
    .unwrap();
    assert_eq!(counts(&level), [[1, 0, 0], [0; 3], [0, 1, 0], [0; 3], [0, 0, 1]]);
    assert_eq!(level.warnings, [r#"nothing is called "Roof""#]);
    let slip = choose(LevelReader::new().solid(["Grund"])).err().unwrap().to_string();
    assert_eq!(slip, r#"a.tmx: nothing is solid: unknown name "Grund"; did you mean "Ground"?"#);
    let level = choose(LevelReader::new().gravity([0.0; 2]).units_per_meter(8.0)).unwrap();
    assert_eq!((level.scene.world.gravity().y, level.scene.world.units_per_meter()), (0.0, 8.0));
}

#[test]
fn objects_are_solid_when_bare_or_marked_and_else_report_or_stay_out() {
    let property = |name, value| {
        format!(r#"<properties><property name="{name}" value="{value}"/></properties>"#)
    };
    let (line, box_) = (r#"<polyline points="0,0 5,0 9,9"/>"#, r#"width="8" height="8""#);
    let objects = [
        (box_.to_owned(), String::new(), Role::Solid),
        (String::new(), line.to_owned(), Role::Solid),
        (r#"name="patrol""#.into(), line.to_owned(), Role::Empty),
        (format!(r#"{box_} name="exit""#), String::new(), Role::Sensor),
        (format!(r#"{box_} name="exit""#), property("solid", "true"), Role::Solid),
        (format!(r#"{box_} type="StoneWall""#), String::new(), Role::Solid),
        (format!(r#"{box_} type="wall torch""#), String::new(), Role::Sensor),
        (format!(r#"{box_} type="wall""#), property("collides", "false"), Role::Empty),
        (box_.to_owned(), property("one_way", "true"), Role::OneWay),
        (r#"gid="1""#.into(), String::new(), Role::Empty),
        (r#"gid="1""#.into(), property("bodyType", "dynamic"), Role::Solid),
        (String::new(), property("body_type", "Dynamic") + line, Role::Solid),
        (String::new(), "<point/>".into(), Role::Empty),
    ];
    let text = objects
        .iter()
        .zip(1..)
        .map(|((keys, inside, _), id)| format!(r#"<object id="{id}" {keys}>{inside}</object>"#));
    let level =
        read(&map(&format!("{SET}<objectgroup>{}</objectgroup>", text.collect::<String>())));
    for (index, (object, (.., role))) in level.objects.iter().zip(objects).enumerate() {
        let body = object.body.and_then(|id| level.scene.world.body(id));
        assert_eq!(
            (object.role, body.map(|it| it.user_data())),
            (role, (role != Role::Empty).then_some(index as u64)),
            "{index}"
        );
        assert_eq!(body.is_some_and(|it| it.kind() == BodyKind::Dynamic), matches!(index, 10 | 11));
    }
    assert_eq!(
        [level.scene.find("exit"), level.scene.find("exit#5")],
        [level.objects[3].body, level.objects[4].body]
    );
}

#[test]
fn a_ball_passes_up_through_a_ledge_and_a_ladder_and_lands_on_top() {
    let set = r#"<tileset firstgid="1" tilewidth="16" tileheight="16"><tile id="0" type="ladder"/>
      <tile id="1"><properties><property name="oneWay" type="bool" value="true"/></properties></tile></tileset>"#;
    let turned = r#"<objectgroup name="jump through"><object x="16" y="32" width="16" height="16" rotation="180"/></objectgroup>"#;
    for (rows, object) in [(["0", "2", "1"], ""), (["0", "0", "1"], turned)] {
        let mut scene = read(&map(&format!("{set}{}{object}", layer("Walls", &rows)))).scene;
        let ball = Body::dynamic(Shape::ball(3.0).unwrap()).at([8.0, 60.0]).velocity([0.0, -150.0]);
        let (ball, mut entered) = (scene.world.add(ball).unwrap(), 0);
        for _ in 0..180 {
            entered += scene
                .world
                .step()
                .events()
                .iter()
                .filter(|it| matches!(it, Event::Enter(_)))
                .count();
        }
        assert!((scene.world.body(ball).unwrap().position().y - 13.0).abs() < 0.2);
        assert!(entered == 1 && scene.find("Walls/ladder").is_some());
    }
}

#[test]
fn a_box_slides_on_across_tiles_with_no_friction_and_stops_on_the_others() {
    let set = r#"<tileset firstgid="1" tilewidth="16" tileheight="16">
      <tile id="1"><properties><property name="friction" type="float" value="0"/></properties></tile></tileset>"#;
    for (id, speed) in [("1", 0.0), ("2", 60.0)] {
        let mut world =
            read(&map(&(set.to_owned() + &layer("Walls", &[&[id; 9].join(",")])))).scene.world;
        let crate_ =
            Body::dynamic(Shape::cuboid([4.0; 2]).unwrap()).at([8.0, -4.0]).velocity([60.0, 0.0]);
        let crate_ = world.add(crate_).unwrap();
        (0..90).for_each(|_| _ = world.step());
        assert!((world.body(crate_).unwrap().velocity().x - speed).abs() < 0.1);
    }
}
