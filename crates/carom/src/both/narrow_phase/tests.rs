//! The order of the contacts, against a sorted set.

use std::collections::BTreeSet;

use super::super::testing::*;
use super::super::{Body, World};
use super::*;
use crate::base::id::pair_key;

const COLLIDERS: u32 = 14;

fn balls() -> World {
    let (mut world, mut random) = (World::new(), Random::new(1));
    for _ in 0..COLLIDERS {
        world.add(Body::dynamic(ball(random.between(0.1, 1.0)))).unwrap();
    }
    world
}

fn any_pair(random: &mut Random) -> [u32; 2] {
    let first = random.0.u32(..COLLIDERS);
    [first, (first + random.0.u32(1..COLLIDERS)) % COLLIDERS]
}

#[track_caller]
fn assert_in_order(contacts: &mut Contacts, keys: &BTreeSet<u64>) {
    let listed: Vec<_> = contacts.in_order().map(|(place, own)| (place, own.colliders)).collect();
    assert!(listed.iter().map(|&(_, pair)| pair_key(pair)).eq(keys.iter().copied()));
    assert_eq!(contacts.len(), keys.len());
    for (place, pair) in listed {
        assert_eq!(contacts[place as usize].colliders, pair);
        assert_eq!(contacts.find([pair[1], pair[0]]), Some(place as usize));
    }
}

#[test]
fn contacts_come_in_order_of_their_ids_whatever_was_added_taken_and_tidied() {
    let (world, mut random) = (balls(), Random::new(2));
    let (mut contacts, mut keys) = (Contacts::default(), BTreeSet::new());
    for _ in 0..1500 {
        // Within one round a pair may come, go and come again.
        let share_taken = random.between(0.0, 1.0);
        for _ in 0..random.0.usize(..40) {
            let pair = any_pair(&mut random);
            assert_eq!(contacts.find(pair).is_some(), keys.contains(&pair_key(pair)));
            if random.0.f32() > share_taken {
                contacts.find_or_add(&world.state.bodies, pair, &world.state.tuning);
                keys.insert(pair_key(pair));
            } else if let Some(place) = contacts.find(pair) {
                assert!(keys.remove(&pair_key(contacts.take(place).colliders)));
            }
        }
        if random.0.bool() {
            contacts.tidy();
        }
        if random.0.bool() {
            assert_in_order(&mut contacts, &keys);
        }
    }
}

#[test]
fn tidying_sorts_a_list_that_is_mostly_out_of_order() {
    let (world, mut random) = (balls(), Random::new(3));
    for count in 1..80 {
        let (mut contacts, mut keys) = (Contacts::default(), BTreeSet::new());
        for pair in (0..count).map(|_| any_pair(&mut random)) {
            contacts.find_or_add(&world.state.bodies, pair, &world.state.tuning);
            keys.insert(pair_key(pair));
        }
        contacts.tidy();
        assert!(contacts.iter().map(|own| pair_key(own.colliders)).eq(keys.iter().copied()));
        assert_in_order(&mut contacts, &keys);
    }
}
