//! A tree's layout as bytes. It decides the order of visits, and so that of ties.

use super::{Aabb, WIDTH};
use super::{Entry, LEAF, LEAST_CHILDREN, Leaf, Link, MAX_DEPTH, Node, ROOT, Tree, bounds_of};
use crate::base::codec::{Read, Reader, Stored, ensure};

/// Gives the box of an item, which is told the handle of its leaf.
type Adopt<'a> = &'a mut dyn FnMut(u32, u32) -> Read<Aabb>;

impl Tree {
    /// All but the boxes, which follow from the items'.
    pub(crate) fn write(&self, to: &mut Vec<u8>) {
        [self.nodes.len(), self.leaves.len()].write(to);
        self.free_nodes.write(to);
        self.free_leaves.write(to);
        if let Some(root) = self.links.first() {
            root.height.write(to);
            self.write_node(ROOT, to);
        }
    }

    fn write_node(&self, node: u32, to: &mut Vec<u8>) {
        self.links[node as usize].len.write(to);
        for Entry { child, .. } in self.entries(node) {
            (child & !LEAF).write(to);
            match child & LEAF {
                0 => self.write_node(child, to),
                _ => self.leaves[(child & !LEAF) as usize].item.write(to),
            }
        }
    }

    /// Fills an empty tree.
    pub(crate) fn read(&mut self, from: &mut Reader<'_>, adopt: Adopt<'_>) -> Read<()> {
        let (nodes, leaves) = (from.count::<Node>()?, from.count::<Leaf>()?);
        self.nodes.resize(nodes, Node::EMPTY);
        self.links.resize(nodes, Link::default());
        self.leaves.resize(leaves, Leaf::default());
        from.refill(&mut self.free_nodes)?;
        from.refill(&mut self.free_leaves)?;
        let mut unused = [vec![true; nodes], vec![true; leaves]];
        self.free_nodes.iter().try_for_each(|&node| claim(&mut unused[0], node))?;
        self.free_leaves.iter().try_for_each(|&leaf| claim(&mut unused[1], leaf))?;
        if nodes > 0 {
            let height: u8 = from.get()?;
            ensure(usize::from(height) < MAX_DEPTH, "a tree is too deep")?;
            self.read_node(from, (ROOT, height), &mut unused, adopt)?;
        }
        Ok(())
    }

    fn read_node(
        &mut self,
        from: &mut Reader<'_>,
        (node, height): (u32, u8),
        unused: &mut [Vec<bool>; 2],
        adopt: Adopt<'_>,
    ) -> Read<Aabb> {
        claim(&mut unused[0], node)?;
        self.links[node as usize].height = height;
        let count = usize::from(from.get::<u8>()?);
        let least = if node == ROOT { 2 * usize::from(height > 0) } else { LEAST_CHILDREN };
        ensure((least..=WIDTH).contains(&count), "a node has too few or too many children")?;
        for _ in 0..count {
            let child = from.get()?;
            let entry = if height > 0 {
                Entry { bounds: self.read_node(from, (child, height - 1), unused, adopt)?, child }
            } else {
                claim(&mut unused[1], child)?;
                self.leaves[child as usize].item = from.get()?;
                Entry {
                    bounds: adopt(self.leaves[child as usize].item, child)?,
                    child: LEAF | child,
                }
            };
            self.append(node, entry);
        }
        Ok(bounds_of(self.entries(node)))
    }
}

fn claim(unused: &mut [bool], index: u32) -> Read<()> {
    ensure(unused.get_mut(index as usize).is_some_and(std::mem::take), "a tree is tangled")
}
