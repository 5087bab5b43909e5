//! Two peers play in rollback over a link that delays, reorders and loses packets. The guest joins
//! late, from a snapshot. Each steps at once on a guess at the other's input, and when a guess turns
//! out wrong, goes back to a clone and plays the steps again.
//!
//! `cargo run --release -p carom --example rollback`

use std::collections::BTreeMap;

use carom::d2::{Body, Joint, Shape, World};
use carom::{BodyId, Result};
use fastrand::Rng;

const JOINS_AT: u64 = 120;
const ENDS_AT: u64 = 600;
const LOSS: f32 = 0.25;
/// In steps.
const DELAYS: std::ops::Range<u64> = 2..9;

#[derive(Clone, Copy, Default, PartialEq)]
struct Input {
    walk: f32,
    jump: bool,
}

#[derive(Clone, Default)]
struct Packet {
    /// The host sends one until it hears from the guest.
    snapshot: Option<Vec<u8>>,
    /// All that the receiver has not acknowledged, so that a lost packet needs no other care.
    inputs: BTreeMap<u64, Input>,
    /// The sender has the receiver's inputs up to here.
    acknowledged: u64,
}

/// One direction: packets, each with the tick at which it arrives.
#[derive(Default)]
struct Link(Vec<(u64, Packet)>);

impl Link {
    fn send(&mut self, packet: Packet, now: u64, random: &mut Rng) {
        if random.f32() >= LOSS {
            self.0.push((now + random.u64(DELAYS), packet));
        }
    }

    fn receive(&mut self, now: u64) -> Vec<Packet> {
        self.0.extract_if(.., |(due, _)| *due <= now).map(|(_, packet)| packet).collect()
    }
}

struct Peer {
    player: usize,
    world: World,
    /// The world before each step that has been played on a guess, with that guess.
    guessed: BTreeMap<u64, (World, Input)>,
    /// Of each player, by step.
    inputs: [BTreeMap<u64, Input>; 2],
    acknowledged: u64,
    rollbacks: u32,
}

impl Peer {
    fn new(player: usize, world: World) -> Self {
        let (guessed, inputs, acknowledged, rollbacks) = Default::default();
        Self { player, world, guessed, inputs, acknowledged, rollbacks }
    }

    /// The step from which the other's input is unknown. The guest has none before it joins.
    fn known(&self) -> u64 {
        self.inputs[1 - self.player].last_key_value().map_or(JOINS_AT, |(step, _)| step + 1)
    }

    fn packet(&self) -> Packet {
        let unheard = self.inputs[self.player].range(self.acknowledged.max(JOINS_AT)..);
        let inputs = unheard.map(|(&step, &input)| (step, input)).collect();
        Packet { snapshot: None, inputs, acknowledged: self.known() }
    }

    fn hear(&mut self, packet: Packet) {
        self.acknowledged = self.acknowledged.max(packet.acknowledged);
        self.inputs[1 - self.player].extend(packet.inputs);
        let (known, heard) = (self.known(), &self.inputs[1 - self.player]);
        let wrong = self.guessed.range(..known).find(|(step, (_, guess))| heard[step] != *guess);
        if let Some((_, (before, _))) = wrong {
            self.world = before.clone();
            self.rollbacks += 1;
            self.guessed.clear();
        }
        self.guessed = self.guessed.split_off(&known);
    }

    fn play_until(&mut self, end: u64, heroes: [BodyId; 2]) -> Result<()> {
        for step in self.world.step_count()..end {
            // The guess is that nothing has changed.
            let latest = |player: usize| self.inputs[player].range(..=step).next_back();
            let inputs =
                [0, 1].map(|player| latest(player).map_or_else(Input::default, |own| *own.1));
            if step >= self.known() {
                self.guessed.insert(step, (self.world.clone(), inputs[1 - self.player]));
            }
            for (hero, input) in heroes.into_iter().zip(inputs) {
                let mut hero = self.world.body_mut(hero)?;
                hero.walk([input.walk, 0.0])?;
                if input.jump {
                    hero.try_jump(6.0)?;
                }
            }
            self.world.step();
        }
        Ok(())
    }

    fn press_keys(&mut self, step: u64, random: &mut Rng) {
        let own = &mut self.inputs[self.player];
        let held = own.last_key_value().map_or(0.0, |(_, input)| input.walk);
        let walk = if random.u8(..20) == 0 { 4.0 * random.i8(-1..=1) as f32 } else { held };
        own.entry(step).or_insert(Input { walk, jump: random.u8(..40) == 0 });
    }
}

/// Each peer loads the level itself.
fn level() -> Result<(World, [BodyId; 2])> {
    let mut world = World::builder().gravity([0.0, -10.0]).build()?;
    let mut rows = vec!["#..................#"; 8];
    rows.push("####################");
    world.add(Body::fixed(Shape::tiles(rows, [1.0, 1.0])?).at([-10.0, -1.0]))?;
    for index in 0..24 {
        let at = [0.5 * (index % 4) as f32 - 0.75, 0.25 + 0.5 * (index / 4) as f32];
        world.add(Body::dynamic(Shape::cuboid([0.24, 0.25])?).at(at).mass(4.0))?;
    }
    let bob = world.add(Body::dynamic(Shape::ball(0.4)?).at([5.0, 6.0]).mass(60.0))?;
    world.add_joint(Joint::hinge(None, bob, [0.0, 6.0]))?;
    let hero = Body::character(Shape::cuboid([0.3, 0.8])?).mass(70.0);
    let heroes = [world.add(hero.clone().at([-3.0, 0.8]))?, world.add(hero.at([3.0, 0.8]))?];
    Ok((world, heroes))
}

/// Returns the host and the guest, once each has heard all of the other.
fn play(seed: u64) -> Result<[Peer; 2]> {
    let ((world, heroes), random) = (level()?, &mut Rng::with_seed(seed));
    let (shapes, mut host, mut guest) = (world.shapes(), Peer::new(0, world), None::<Peer>);
    let (mut to_guest, mut to_host, mut snapshot) = (Link::default(), Link::default(), None);
    for now in 0.. {
        if now == JOINS_AT {
            snapshot = Some(host.world.to_bytes_without(&shapes));
        }
        for packet in to_host.receive(now) {
            snapshot = None;
            host.hear(packet);
        }
        for packet in to_guest.receive(now) {
            if let (None, Some(bytes)) = (&guest, &packet.snapshot) {
                let mut peer = Peer::new(1, World::from_bytes_with(bytes, &level()?.0.shapes())?);
                peer.inputs[1].extend((JOINS_AT..now).map(|step| (step, Input::default())));
                guest = Some(peer);
            }
            guest.iter_mut().for_each(|peer| peer.hear(packet.clone()));
        }
        for peer in [Some(&mut host), guest.as_mut()].into_iter().flatten() {
            peer.press_keys(now.min(ENDS_AT - 1), random);
            peer.play_until(ENDS_AT.min(now + 1), heroes)?;
        }
        to_guest.send(Packet { snapshot: snapshot.clone(), ..host.packet() }, now, random);
        guest.iter().for_each(|peer| to_host.send(peer.packet(), now, random));
        if let Some(guest) = guest.take_if(|guest| guest.known().min(host.known()) == ENDS_AT) {
            return Ok([host, guest]);
        }
    }
    unreachable!("some packet gets through")
}

fn main() -> Result<()> {
    let [host, guest] = play(1)?;
    for (name, peer) in [("host", &host), ("guest", &guest)] {
        let (steps, hash) = (peer.world.step_count(), peer.world.state_hash());
        println!("{name:<5} {steps} steps, {} rollbacks, hash {hash:016x}", peer.rollbacks);
    }
    match host.world.mismatch(&guest.world) {
        Some(mismatch) => println!("They are out of step: {mismatch}"),
        None => println!("They agree in every bit."),
    }
    Ok(())
}

#[test]
fn both_peers_end_in_the_state_of_a_game_with_no_link() -> Result<()> {
    let ([host, guest], (world, heroes)) = (play(2)?, level()?);
    let mut local =
        Peer { inputs: [host.inputs[0].clone(), guest.inputs[1].clone()], ..Peer::new(0, world) };
    local.play_until(ENDS_AT, heroes)?;
    assert!(host.rollbacks > 10 && guest.rollbacks > 10);
    assert_eq!([host, guest].map(|peer| peer.world.mismatch(&local.world)), [None, None]);
    Ok(())
}
