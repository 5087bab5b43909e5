//! One sort for all the lists that are short or seldom sorted.
//!
//! The standard sort is compiled anew for each type and order, at about 8 kB. This one sorts places,
//! so that there is one copy. It is stable, and allocates nothing for up to `SHORT` items.

use std::cmp::Ordering;

use smallvec::SmallVec;

const SHORT: usize = 64;

type Places = SmallVec<[u32; SHORT]>;

pub(crate) fn by<T>(items: &mut [T], order: impl Fn(&T, &T) -> Ordering) {
    if items.len() < 2 {
        return;
    }
    let mut places = Places::new();
    sort_places(&mut places, items.len(), &|a, b| order(&items[a], &items[b]));
    permute(&mut places, &mut |a, b| items.swap(a, b));
}

pub(crate) fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, |a, b| key(a).cmp(&key(b)));
}

#[inline(never)]
fn sort_places(places: &mut Places, count: usize, order: &dyn Fn(usize, usize) -> Ordering) {
    places.extend(0..count as u32);
    places.sort_unstable_by(|&a, &b| order(a as usize, b as usize).then(a.cmp(&b)));
}

/// Brings the item at `places[i]` to `i`, a cycle at a time.
#[inline(never)]
fn permute(places: &mut [u32], swap: &mut dyn FnMut(usize, usize)) {
    for first in 0..places.len() {
        let mut to = first;
        loop {
            let from = std::mem::replace(&mut places[to], to as u32) as usize;
            if from == first || from == to {
                break;
            }
            swap(to, from);
            to = from;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_gives_the_order_of_the_standard_stable_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in 0..200 {
            let mut items: Vec<(u8, usize)> = (0..count).map(|i| (random.u8(..20), i)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            super::by_key(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}
