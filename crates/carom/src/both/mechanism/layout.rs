//! Putting a mechanism together: its members, its nodes, and the shape of its factor.
//!
//! All of it follows from the bodies and the joints alone, and not from the order of the edits.

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::body::{Bodies, BodyKind};
use super::dim::DIM;
use super::drive::Drive;
use super::joint::{Dof, JointKind, Joints, RowKind};
use super::law::Law;
use super::network::{Node, Side};
use super::parts::{Link, Mechanism, Member, NODES};
use crate::base::each::Each;
use crate::base::forest::Forest;
use crate::base::id::NONE;
use crate::base::sort;
use crate::base::tuning::MECHANISM_BUDGET;

/// The rows of one joint that share a block, before they are put in order.
struct Draft {
    /// Its joint's place in the mechanism, its first link, and which three coordinates it has.
    joint: usize,
    link: usize,
    third: usize,
    members: ArrayVec<u32, 4>,
}

impl Mechanism {
    /// `dynamic` and `own` are its bodies and its joints, each in order of their index.
    pub(super) fn lay_out(
        &mut self,
        dynamic: &[u32],
        own: &[u32],
        bodies: &Bodies,
        joints: &Joints,
    ) {
        let mut anchors: Vec<_> = own.iter().flat_map(|&joint| joints.bodies_of(joint)).collect();
        anchors.retain(|&body| !bodies.states[body].is_loose());
        anchors.sort_unstable();
        anchors.dedup();
        let all = [NONE].iter().chain(dynamic).chain(&anchors);
        *self = Self { dynamic: dynamic.len(), ..Self::default() };
        self.members.extend(all.map(|&body| Member {
            body,
            inner_radius: f32::INFINITY,
            ..Member::default()
        }));
        self.may_be_towed =
            anchors.iter().any(|&body| bodies.states[body].kind != BodyKind::Static);

        let drafts = self.link_up(own, joints);
        // A drag gives way, and an axis lock eases its body back.
        self.is_anchored = self.links.iter().any(|own| {
            let joint = &joints.slots[own.joint];
            !joint.is_lock
                && joint.given.kind != JointKind::Drag
                && (own.geared.is_some()
                    || joint.given.dofs[..DIM].iter().any(|&own| own != Dof::FREE))
                && !own.members.iter().all(|own| self.pushed().contains(own))
        });
        let (layers, count) = self.split_into_layers(&drafts, own.len());
        self.network.has_loops = count > 1;
        let budget = MECHANISM_BUDGET.0 + MECHANISM_BUDGET.1 * drafts.len();
        let whole = vec![0; drafts.len()];
        let mut order = |layers: &[u32], budget| {
            let groups = self.couple(&drafts, layers, budget)?;
            let mut graph = vec![SmallVec::new(); drafts.len()];
            for group in &groups {
                for &(node, _) in group {
                    graph[node as usize]
                        .extend(group.iter().map(|own| own.0).filter(|&other| other != node));
                }
            }
            for own in &mut graph {
                own.sort_unstable();
                own.dedup();
            }
            Some((self.network.factor.lay_out(graph, layers, budget)?, groups, layers.to_vec()))
        };
        let (places, groups, layers) =
            order(&whole, budget).or_else(|| order(&layers, usize::MAX)).unwrap_or_default();
        self.place_nodes(&drafts, &places, &layers, joints);
        self.place_couplings(&groups, &places);
        let count = self.members.len();
        self.velocities.resize(count, Default::default());
        self.network.masses.resize(count, Default::default());
        self.pending.resize(count, Default::default());
        self.leg.resize(count, Default::default());
    }

    fn link_up(&mut self, own: &[u32], joints: &Joints) -> Vec<Draft> {
        let places: FxHashMap<_, _> =
            self.members.iter().enumerate().map(|(place, own)| (own.body, place)).collect();
        let mut drafts = Vec::new();
        for (index, &joint) in own.iter().enumerate() {
            let (state, first) = (&joints.slots[joint], self.links.len());
            let link = |source: u32, geared| {
                let members = joints.slots[source].bodies.each(|body| places[&body]);
                Link { joint, source, members, geared, ..Link::default() }
            };
            if state.given.kind == JointKind::Gear {
                for (half, source) in state.geared.into_iter().enumerate() {
                    self.links.push(link(
                        source,
                        Some((half, joints.slots[source].given.kind.driven().start, 0.0)),
                    ));
                }
            } else {
                self.links.push(link(joint, None));
            }
            let members: ArrayVec<_, 4> = self.links[first..]
                .iter()
                .flat_map(|own| own.members.each(|own| own as u32))
                .collect();
            let rows = state.given.rows();
            let thirds = (0..NODES).filter(|third| rows[3 * third..][..3] != [RowKind::Free; 3]);
            drafts.extend(thirds.map(|third| Draft {
                joint: index,
                link: first,
                third,
                members: members.clone(),
            }));
        }
        drafts
    }

    /// Deals the joints out to forests, from the anchors outward, so that the first carries the
    /// weight. Returns the layer of each node, and how many there are.
    fn split_into_layers(&self, drafts: &[Draft], count: usize) -> (Vec<u32>, u32) {
        // Every anchor counts as the world.
        let ends = |draft: &Draft| {
            let mut own: ArrayVec<u32, 4> = draft
                .members
                .iter()
                .map(|&own| if own as usize > self.dynamic { 0 } else { own })
                .collect();
            own.sort_unstable();
            let mut last = NONE;
            own.retain(|own| std::mem::replace(&mut last, *own) != *own);
            own
        };
        let mut neighbours = vec![SmallVec::<[u32; 8]>::new(); self.dynamic + 1];
        for own in drafts.iter().map(ends) {
            own.iter().for_each(|&member| neighbours[member as usize].extend_from_slice(&own));
        }
        let mut depths = vec![NONE; self.dynamic + 1];
        let mut queue = std::collections::VecDeque::from([u32::from(neighbours[0].is_empty())]);
        depths[queue[0] as usize] = 0;
        while let Some(member) = queue.pop_front() {
            for &other in &neighbours[member as usize] {
                if depths[other as usize] == NONE {
                    depths[other as usize] = depths[member as usize] + 1;
                    queue.push_back(other);
                }
            }
        }
        let mut waiting: Vec<_> = drafts
            .chunk_by(|a, b| a.joint == b.joint)
            .map(|own| (own[0].joint, ends(&own[0])))
            .collect();
        sort::by_key(&mut waiting, |(_, own)| {
            own.iter().map(|&own| u64::from(depths[own as usize])).sum::<u64>()
        });
        let (mut layers, mut layer, mut forest) = (vec![0; count], 0, Forest::default());
        while !waiting.is_empty() {
            let mut degrees = vec![0; self.dynamic + 1];
            forest.reset(self.dynamic + 1);
            waiting.retain(|(joint, own)| {
                let roots: ArrayVec<_, 4> = own.iter().map(|&member| forest.root(member)).collect();
                let fits = (1..roots.len()).all(|end| !roots[..end].contains(&roots[end]))
                    && own.iter().all(|&member| {
                        member == 0 || degrees[member as usize] < MECHANISM_BUDGET.2
                    });
                for &member in own.iter().filter(|_| fits) {
                    forest.join(member, own[0]);
                    degrees[member as usize] += u8::from(member != 0);
                }
                layers[*joint] = layer;
                !fits
            });
            layer += 1;
        }
        (drafts.iter().map(|own| layers[own.joint]).collect(), layer)
    }

    /// The sides that share a dynamic body and a layer, each as its node and its place there.
    fn couple(
        &self,
        drafts: &[Draft],
        layers: &[u32],
        budget: usize,
    ) -> Option<Vec<Vec<(u32, u32)>>> {
        let mut sides = Vec::new();
        for (node, draft) in (0..).zip(drafts) {
            let own =
                (0..).zip(&draft.members).filter(|own| self.pushed().contains(&(*own.1 as usize)));
            sides.extend(own.map(|(side, &member)| (member, layers[node as usize], node, side)));
        }
        sides.sort_unstable();
        let groups = sides.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1));
        let least_work: usize = groups
            .clone()
            .map(|own| own.len().saturating_pow(3) / 6)
            .fold(0, usize::saturating_add);
        (least_work <= budget)
            .then(|| groups.map(|own| own.iter().map(|own| (own.2, own.3)).collect()).collect())
    }

    fn place_nodes(&mut self, drafts: &[Draft], places: &[u32], layers: &[u32], joints: &Joints) {
        let mut order: Vec<_> = (0..drafts.len()).collect();
        sort::by_key(&mut order, |&node| places[node]);
        let network = &mut self.network;
        for own in order.chunk_by(|&a, &b| layers[a] == layers[b]) {
            let first = places[own[0]] as usize;
            network.layers.push(first..first + own.len());
        }
        for (place, draft) in order.into_iter().map(|node| &drafts[node]).enumerate() {
            let first = network.sides.len() as u32;
            network
                .sides
                .extend(draft.members.iter().map(|&member| Side { member, ..Side::default() }));
            let mut node = Node { sides: first..network.sides.len() as u32, ..Node::default() };
            for link in &mut self.links[draft.link..][..draft.members.len() / 2] {
                link.nodes[draft.third] = Some(place as u32);
            }
            let given = &joints.slots[self.links[draft.link].joint].given;
            for (row, kind) in given.rows().into_iter().skip(3 * draft.third).take(3).enumerate() {
                let coordinate = 3 * draft.third + row;
                node.locked |= u8::from(kind == RowKind::Locked) << row;
                self.drives.extend((kind == RowKind::Driven).then(|| Drive {
                    link: draft.link,
                    coordinate,
                    place: [place, row],
                    is_sway: given.kind == JointKind::Distance && (1..DIM).contains(&coordinate),
                    given: Dof::FREE.0,
                    brake: None,
                    value: 0.0,
                    lead: 0.0,
                    limits: [0.0; 2],
                    allowance: 0.0,
                    inverse_masses: [0.0; 2],
                    start_speed: 0.0,
                    law: Law::FREE,
                    segment: 0,
                    spent: 0.0,
                    kept: 0.0,
                }));
            }
            network.nodes.push(node);
        }
        network.changes.resize(drafts.len(), [0.0; 3]);
        self.standings.resize(drafts.len(), Default::default());
    }

    fn place_couplings(&mut self, groups: &[Vec<(u32, u32)>], places: &[u32]) {
        let (network, mut all) = (&mut self.network, Vec::new());
        for group in groups {
            let sides = group.iter().map(|&(node, side)| {
                let node = places[node as usize];
                (node, network.nodes[node as usize].sides.start + side)
            });
            for (column, side) in sides.clone() {
                let later = sides.clone().filter(|&(row, _)| row >= column);
                all.extend(
                    later
                        .map(|(row, other)| (side, [other, row, network.factor.find(row, column)])),
                );
            }
        }
        all.sort_unstable();
        for (place, side) in (0..).zip(&mut network.sides) {
            side.couplings = all.partition_point(|own| own.0 <= place) as u32;
        }
        network.couplings.extend(all.iter().map(|own| own.1));
    }
}
