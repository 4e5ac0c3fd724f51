//! The tree of values that a cell's last value came from, within the group that wrote it.
//!
//! It follows values through registers and memory. What only chose an index or a branch is not an input.

use rustc_hash::{FxHashMap, FxHashSet};

use super::recording::{Cell, Contact};
use super::replay::Replay;
use crate::sim::insight::Origin;
use crate::sim::lanes::{Register, WIDTH, each};
use crate::sim::observer::{Accessed, GroupId, Observer};
use crate::sim::program::{Instruction, Program};
use crate::sim::warp::source_lane;
use crate::sim::wave::Wave;
use crate::source::limits;

/// Origins in one tree.
const MOST_ORIGINS: usize = 1024;

type NodeId = u32;

/// The node of a value that no cell went into.
const NOTHING: NodeId = 0;

#[derive(Clone, Copy)]
enum Node {
    Both(NodeId, NodeId),
    /// A value in a cell: the contact at this index, and what went into it.
    Held(u32, NodeId),
}

struct Tracker<'a> {
    program: &'a Program,
    group: u64,
    nodes: Vec<Node>,
    contacts: Vec<Contact>,
    /// By wave, then by register.
    registers: Vec<Vec<[NodeId; WIDTH]>>,
    /// By region and offset.
    cells: FxHashMap<(usize, usize), NodeId>,
}

impl Tracker<'_> {
    fn is_full(&self) -> bool {
        self.nodes.len() >= limits::TRACED_VALUES
    }

    fn add(&mut self, node: Node) -> NodeId {
        self.nodes.push(node);
        self.nodes.len() as NodeId - 1
    }

    fn both(&mut self, a: NodeId, b: NodeId) -> NodeId {
        if a == NOTHING || b == NOTHING || a == b { a.max(b) } else { self.add(Node::Both(a, b)) }
    }

    fn hold(&mut self, contact: Contact, inputs: NodeId) -> NodeId {
        self.contacts.push(contact);
        let node = self.add(Node::Held(self.contacts.len() as u32 - 1, inputs));
        self.cells.insert((contact.site(self.program).region, contact.offset), node);
        node
    }

    fn read(&mut self, contact: Contact) -> NodeId {
        let known = self.cells.get(&(contact.site(self.program).region, contact.offset)).copied();
        known.unwrap_or_else(|| self.hold(contact, NOTHING))
    }

    fn register(&mut self, wave: &Wave, register: Register) -> &mut [NodeId; WIDTH] {
        &mut self.registers[wave.index][register as usize]
    }

    /// The values in cells that `node` joins, in the order of the text.
    fn inputs(&self, node: NodeId) -> Vec<NodeId> {
        let (mut inputs, mut seen, mut pending) = (Vec::new(), FxHashSet::default(), vec![node]);
        while let Some(node) = pending.pop() {
            match self.nodes[node as usize] {
                _ if node == NOTHING || !seen.insert(node) => {}
                Node::Both(a, b) => pending.extend([b, a]),
                Node::Held(..) => inputs.push(node),
            }
        }
        inputs
    }
}

impl Observer for Tracker<'_> {
    fn follows_instructions(&self) -> bool {
        true
    }

    fn instruction(&mut self, group: &GroupId, wave: &Wave) {
        if group.number != self.group || self.is_full() {
            return;
        }
        let mask = wave.active.mask;
        match &self.program.code[wave.active.pc as usize] {
            Instruction::Compute(compute) => {
                let [a, b, c] = compute.operands.map(|operand| *self.register(wave, operand));
                each(mask, |lane| {
                    let first = self.both(a[lane], b[lane]);
                    self.register(wave, compute.target)[lane] = self.both(first, c[lane]);
                });
            }
            &Instruction::Id { target, .. } => each(mask, |lane| self.register(wave, target)[lane] = NOTHING),
            Instruction::Barrier(barrier) => {
                if let Some((_, target)) = barrier.count {
                    each(mask, |lane| self.register(wave, target)[lane] = NOTHING);
                }
            }
            Instruction::Warp(warp) if warp.op.is_some() => {
                let (values, operands) = (*self.register(wave, warp.value), wave.registers.get(warp.lane));
                each(mask, |lane| {
                    let from = warp.op.and_then(|op| source_lane(op, lane, operands[lane]));
                    self.register(wave, warp.target)[lane] = values[from.unwrap_or(lane)];
                });
            }
            _ => {}
        }
    }

    fn accessed(&mut self, access: &Accessed) {
        if access.group.number != self.group || self.is_full() {
            return;
        }
        let (wave, instruction) = (access.wave, &self.program.code[access.site.pc as usize]);
        each(access.mask, |lane| {
            let contact = Contact::of(access, lane);
            match instruction {
                &Instruction::Load { target, .. } => self.register(wave, target)[lane] = self.read(contact),
                &Instruction::Store { value, .. } => {
                    let inputs = self.register(wave, value)[lane];
                    self.hold(contact, inputs);
                }
                Instruction::Atomic(atomic) => {
                    let old = self.read(Contact { bits: access.before[lane], ..contact });
                    let operand = self.register(wave, atomic.operand)[lane];
                    let inputs = self.both(old, operand);
                    self.hold(contact, inputs);
                    self.register(wave, atomic.target)[lane] = old;
                }
                _ => {}
            }
        });
    }
}

/// Breadth first, so that what there is no room for is furthest from the result. Empty if there are too many values.
pub(super) fn origins(replay: &mut Replay, cell: &Cell) -> Vec<Origin> {
    let program = &*replay.recording.program.clone();
    let mut tracker = Tracker {
        program,
        group: replay.start.group,
        nodes: vec![Node::Both(NOTHING, NOTHING)],
        contacts: vec![],
        registers: vec![vec![[NOTHING; WIDTH]; program.register_count]; program.geometry.waves()],
        cells: FxHashMap::default(),
    };
    replay.show_to(&mut tracker);
    let is_whole = replay.is_complete() && !tracker.is_full();
    let root = tracker.cells.get(&(cell.region, cell.offset)).filter(|_| is_whole);
    let (mut order, mut origins): (Vec<NodeId>, Vec<Origin>) = (root.into_iter().copied().collect(), Vec::new());
    let mut numbers = FxHashMap::default();
    while let Some(&Node::Held(contact, inputs)) = order.get(origins.len()).map(|&node| &tracker.nodes[node as usize]) {
        let access = tracker.contacts[contact as usize].describe(program);
        let mut origin = Origin { access, inputs: vec![], omitted: 0 };
        for input in tracker.inputs(inputs) {
            if order.len() < MOST_ORIGINS && !numbers.contains_key(&input) {
                numbers.insert(input, order.len() as u32);
                order.push(input);
            }
            match numbers.get(&input) {
                Some(&number) => origin.inputs.push(number),
                None => origin.omitted += 1,
            }
        }
        origins.push(origin);
    }
    origins
}
