//! An app whose clock the test turns.

use bevy_ecs::component::Mutable;
use bevy_time::{TimePlugin, TimeUpdateStrategy};

use super::*;
use crate::errors;

/// Bevy's own timestep.
pub const STEP: f32 = 1.0 / 64.0;
pub const GRAVITY: f32 = 9.81;

pub struct Game {
    pub app: App,
    pub hertz: u32,
}

/// Runs a test at each frame rate. It must take every error that is logged.
pub fn play_with(plugin: CaromPlugin, mut test: impl FnMut(&mut Game)) {
    for hertz in [30, 60, 144] {
        println!("at {hertz} frames a second");
        test(&mut Game::new(plugin.clone(), hertz));
        assert_eq!(errors::take(), [""; 0]);
    }
}

pub fn play(test: impl FnMut(&mut Game)) {
    play_with(CaromPlugin::default(), test);
}

pub fn play_weightless(test: impl FnMut(&mut Game)) {
    play_with(CaromPlugin::default().gravity(Vector::ZERO), test);
}

pub fn at(x: f32, y: f32) -> Transform {
    Transform::from_xyz(x, y, 0.0)
}

#[track_caller]
pub fn assert_near(found: f32, wanted: f32, tolerance: f32) {
    assert!((found - wanted).abs() <= tolerance, "{found} is not within {tolerance} of {wanted}");
}

#[track_caller]
pub fn assert_at(found: Vector, wanted: Vector, tolerance: f32) {
    assert!(found.distance(wanted) <= tolerance, "{found} is not within {tolerance} of {wanted}");
}

/// Values that systems and observers collect for a test.
#[derive(Resource)]
pub struct Seen<T>(pub Vec<T>);

impl Game {
    pub fn new(plugin: CaromPlugin, hertz: u32) -> Self {
        errors::listen();
        let mut app = App::new();
        let frame = Duration::from_secs(1) / hertz;
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, TransformPlugin, plugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(frame));
        // The first frame takes no time.
        app.update();
        Self { app, hertz }
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world().spawn(bundle).id()
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world().entity_mut(entity)
    }

    /// Its top is at y = 0.
    pub fn floor(&mut self) -> Entity {
        self.spawn((block(100.0, 0.5), at(0.0, -0.5)))
    }

    pub fn frame(&mut self) {
        self.app.update();
    }

    pub fn run(&mut self, seconds: f32) {
        (0..(seconds * self.hertz as f32).round() as u32).for_each(|_| self.frame());
    }

    pub fn get<C: Component + Clone>(&self, entity: Entity) -> C {
        self.app.world().get::<C>(entity).unwrap().clone()
    }

    pub fn edit<C: Component<Mutability = Mutable>>(&mut self, entity: Entity) -> Mut<'_, C> {
        self.world().get_mut(entity).unwrap()
    }

    pub fn physics(&self) -> &Physics {
        self.app.world().resource()
    }

    pub fn physics_mut(&mut self) -> Mut<'_, Physics> {
        self.world().resource_mut()
    }

    /// Where the simulation has it.
    pub fn position(&self, entity: Entity) -> Vector {
        self.physics().pose(entity).unwrap().translation.to_array().into()
    }

    /// Where Bevy draws it.
    pub fn drawn(&self, entity: Entity) -> Vector {
        lower(self.get::<GlobalTransform>(entity).translation())
    }

    pub fn stepped_time(&self) -> f32 {
        self.physics().world().time() as f32
    }

    pub fn time(&self) -> f32 {
        self.app.world().resource::<Time<Virtual>>().elapsed_secs()
    }

    pub fn ray(&self, from: Vector, direction: Vector) -> Option<QueryHit> {
        self.physics().cast_ray(ray(from, direction), f32::INFINITY, &SpatialFilter::default())
    }

    pub fn collect<T: Send + Sync + 'static>(&mut self) -> &mut App {
        self.app.insert_resource(Seen::<T>(Vec::new()))
    }

    pub fn listen<M: Message + Copy>(&mut self) {
        let read = |mut new: MessageReader<M>, mut seen: ResMut<Seen<M>>| seen.0.extend(new.read());
        self.collect::<M>().add_systems(Update, read);
    }

    pub fn seen<T: Send + Sync + 'static>(&mut self) -> Vec<T> {
        std::mem::take(&mut self.world().resource_mut::<Seen<T>>().0)
    }

    /// Just one error has been logged, which names the entity and has these words.
    #[track_caller]
    pub fn assert_error(&self, entity: Entity, words: &str) {
        let errors = errors::take();
        let is_right =
            |own: &String| own.starts_with(&format!("entity {entity}")) && own.contains(words);
        assert!(matches!(&errors[..], [own] if is_right(own)), "{errors:?} for {entity}: {words}");
    }
}
