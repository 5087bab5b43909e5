//! A list whose clones share all but the branches that they have changed: a radix tree.

use std::sync::Arc;

use arrayvec::ArrayVec;

const BITS: u32 = 5;
const WIDTH: usize = 1 << BITS;

#[derive(Clone)]
enum Node<T> {
    Leaf(Arc<ArrayVec<T, WIDTH>>),
    Branch(Arc<ArrayVec<Node<T>, WIDTH>>),
}

#[derive(Clone)]
pub(super) struct SharedVec<T> {
    root: Node<T>,
    /// How far an index is shifted to choose a child of the root.
    shift: u32,
    len: usize,
}

impl<T> Default for SharedVec<T> {
    fn default() -> Self {
        Self { root: Node::Leaf(Arc::default()), shift: 0, len: 0 }
    }
}

impl<T: Clone> SharedVec<T> {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Option<&T> {
        let (mut node, mut shift) = ((index < self.len).then_some(&self.root)?, self.shift);
        loop {
            match node {
                Node::Leaf(items) => return items.get(index % WIDTH),
                Node::Branch(children) => node = children.get((index >> shift) % WIDTH)?,
            }
            shift -= BITS;
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &T> {
        (0..self.len).filter_map(|index| self.get(index))
    }

    pub(super) fn get_mut(&mut self, index: usize) -> &mut T {
        &mut self.leaf_mut(index)[index % WIDTH]
    }

    pub(super) fn push(&mut self, item: T) {
        if self.len == WIDTH << self.shift {
            self.root = Node::Branch(Arc::new([self.root.clone()].into_iter().collect()));
            self.shift += BITS;
        }
        self.leaf_mut(self.len).push(item);
        self.len += 1;
    }

    /// The leaf of an index that is held, or is the next. What is shared on the way is copied.
    fn leaf_mut(&mut self, index: usize) -> &mut ArrayVec<T, WIDTH> {
        let (mut node, mut shift) = (&mut self.root, self.shift);
        loop {
            let children = match node {
                Node::Leaf(items) => return Arc::make_mut(items),
                Node::Branch(children) => Arc::make_mut(children),
            };
            let child = (index >> shift) % WIDTH;
            shift -= BITS;
            if child == children.len() {
                children.push(match shift {
                    0 => Node::Leaf(Arc::default()),
                    _ => Node::Branch(Arc::default()),
                });
            }
            node = &mut children[child];
        }
    }
}
