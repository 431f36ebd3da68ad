//! The sparse matrix as circular linked lists, in which a change is undone as cheaply as it is made.
//!
//! Every entry of the matrix is a node in two rings: its item's, linked up and down, and its
//! option's. The options `a b`, `b c` and `a c` give these nodes, with an item's ring in each column
//! and an option's ring in each row:
//!
//! ```text
//!             a   b   c
//! headers     0   1   2
//! option 0    3   4
//! option 1        5   6
//! option 2    7       8
//! ```
//!
//! To *cover* `a` is to hide its options from the other items, which unlinks nodes 4 and 8. An
//! unlinked node keeps its links, so it can put itself back, provided that changes are undone in the
//! reverse of the order in which they were made. Changes are listed as they are made, so that undoing
//! any number of them is one plain loop.

use fixedbitset::FixedBitSet;

use crate::cover::model::{Matrix, PLAIN};
use crate::runtime::{Halted, Meter};

/// Added to the size of an item that needs no covering, so that it never looks scarce.
const SETTLED: u32 = 1 << 30;

/// A search compares no more items than this, so that a huge problem does not take quadratic time.
pub(super) const LONGEST_SCAN: usize = 2048;

/// The flat charge for a node of the search pays for passing this many nodes of the links.
const PASSES_IN_A_NODE: usize = 32;

/// Node `i` heads the ring of item `i`. The options' nodes follow.
#[derive(Clone, Copy)]
struct Node {
    up: u32,
    down: u32,
    item: u32,
    /// The next node of the same option, round a ring. Unlike Knuth's spacers, a ring makes every
    /// walk over an option the same length, which the processor predicts.
    next: u32,
}

/// An item's neighbours in the circular list of open primary items.
#[derive(Clone, Copy)]
struct Neighbours {
    left: u32,
    right: u32,
}

/// The matrix, less the options that are hidden and the items that are closed.
pub(crate) struct Links {
    nodes: Vec<Node>,
    /// Per node, the option that it is in.
    option_of: Vec<u32>,
    /// Per node, or empty if there are no colours.
    colours: Vec<u32>,
    /// Per node, or empty if there are no weights.
    weights: Vec<u32>,
    /// The secondary items whose colour is fixed.
    purified: FixedBitSet,
    /// Per item, how many options it has left.
    sizes: Vec<u32>,
    /// The open primary items, which are those still to be covered. The last element is the head.
    open_list: Vec<Neighbours>,
    /// Open items in the order that they fell to one option or none; valid below `scarce_end`.
    scarce: Vec<u32>,
    scarce_end: usize,
    /// The nodes that are unlinked, in order; valid below `unlinked_end`.
    unlinked: Vec<u32>,
    unlinked_end: usize,
    /// The items that are closed or purified, in order.
    settled: Vec<u32>,
    /// The nodes that were linked back in since the last call of `take_work`.
    relinked: usize,
    /// The nodes and items that were passed with nothing to do since the last call of `take_work`.
    passed: usize,
}

/// The lengths of the lists of changes at some moment.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    unlinked: u32,
    settled: u32,
    scarce: u32,
}

impl Links {
    /// Links the given options, which each item then lists in the order given.
    pub fn new(
        matrix: &Matrix,
        options: impl Iterator<Item = usize>,
        meter: &mut Meter,
    ) -> Result<Self, Halted> {
        meter.busy(matrix.items + matrix.entry_count())?;
        let mut links = Self::without_options(matrix);
        for option in options.filter(|&option| matrix.is_usable(option)) {
            meter.busy(matrix.items_of(option).len())?;
            links.append_option(matrix, option);
        }
        for item in 0..matrix.primaries as u32 {
            if links.size(item) <= 1 {
                links.scarce[links.scarce_end] = item;
                links.scarce_end += 1;
            }
        }
        Ok(links)
    }

    /// Each item is a header that is linked to itself, and all primary items are open.
    fn without_options(matrix: &Matrix) -> Self {
        let node_count = matrix.items + matrix.entry_count();
        let mut nodes = Vec::with_capacity(node_count);
        let header = |item: u32| Node { up: item, down: item, item, next: item };
        nodes.extend((0..matrix.items as u32).map(header));

        let mut sizes = vec![0; matrix.primaries];
        sizes.resize(matrix.items, SETTLED);

        let head = matrix.primaries as u32;
        let neighbours = |item: u32| Neighbours { left: item.wrapping_sub(1), right: item + 1 };
        let mut open_list: Vec<_> = (0..=head).map(neighbours).collect();
        open_list[0].left = head;
        open_list[head as usize].right = 0;

        let coloured_items = if matrix.has_colours() { matrix.items } else { 0 };
        Self {
            nodes,
            option_of: vec![0; node_count],
            colours: vec![PLAIN; coloured_items],
            weights: if matrix.has_weights() { vec![1; matrix.items] } else { Vec::new() },
            purified: FixedBitSet::with_capacity(coloured_items),
            sizes,
            open_list,
            // An item is noted at most twice on one path: at one option, and at none.
            scarce: vec![0; 2 * matrix.primaries + 1],
            scarce_end: 0,
            unlinked: vec![0; matrix.entry_count()],
            unlinked_end: 0,
            settled: Vec::with_capacity(matrix.items),
            relinked: 0,
            passed: 0,
        }
    }

    /// Adds a node for each entry of an option, at the bottom of its item's ring.
    #[inline(always)]
    fn append_option(&mut self, matrix: &Matrix, option: usize) {
        let items = matrix.items_of(option);
        let first = self.nodes.len() as u32;
        self.nodes.extend(items.iter().map(|&item| Node { up: 0, down: item, item, next: 0 }));
        let nodes = &mut self.nodes[..];
        for (node, &item) in (first..).zip(items) {
            let up = nodes[item as usize].up;
            nodes[item as usize].up = node;
            nodes[up as usize].down = node;
            nodes[node as usize] = Node { up, down: item, item, next: node + 1 };
            self.option_of[node as usize] = option as u32;
            self.sizes[item as usize] += 1;
        }
        let last = nodes.len() - 1;
        nodes[last].next = first;
        if matrix.has_colours() {
            self.colours.extend(matrix.entries_of(option).map(|(_, colour)| colour));
        }
        if matrix.has_weights() {
            self.weights.extend(matrix.weights_of(option).map(|(_, weight)| weight));
        }
    }

    /// The node below this one in its item's ring.
    pub fn down(&self, node: u32) -> u32 {
        self.nodes[node as usize].down
    }

    /// The node after this one in its option's ring.
    pub fn next(&self, node: u32) -> u32 {
        self.nodes[node as usize].next
    }

    pub fn item(&self, node: u32) -> u32 {
        self.nodes[node as usize].item
    }

    pub fn option(&self, node: u32) -> u32 {
        self.option_of[node as usize]
    }

    /// The colour that a node gives its item, if any.
    pub fn colour(&self, node: u32) -> Option<u32> {
        self.colours.get(node as usize).copied().filter(|&colour| colour != PLAIN)
    }

    /// How many times a node counts towards its item.
    #[inline]
    pub fn weight(&self, node: u32) -> u32 {
        self.weights.get(node as usize).copied().unwrap_or(1)
    }

    /// A node of each of the matrix's options, if it is linked.
    pub fn node_of_each(&self, options: usize) -> Vec<Option<u32>> {
        let mut nodes = vec![None; options];
        for node in self.sizes.len()..self.nodes.len() {
            nodes[self.option_of[node] as usize] = Some(node as u32);
        }
        nodes
    }

    /// How many options an open item has. For any other item the result is huge.
    pub fn size(&self, item: u32) -> u32 {
        self.sizes[item as usize]
    }

    pub fn is_primary(&self, item: u32) -> bool {
        (item as usize) < self.open_list.len() - 1
    }

    /// The primary items that are open, in order.
    pub fn open_items(&self) -> impl Iterator<Item = u32> {
        let head = self.open_list.len() as u32 - 1;
        let mut item = head;
        std::iter::from_fn(move || {
            item = self.open_list[item as usize].right;
            (item != head).then_some(item)
        })
    }

    /// The nodes of the options that an item has left, in order.
    #[inline]
    pub fn nodes_of(&self, item: u32) -> impl Iterator<Item = u32> {
        let mut node = item;
        std::iter::from_fn(move || {
            node = self.down(node);
            (node != item).then_some(node)
        })
    }

    /// The nodes of the option that this node is in.
    #[inline]
    pub fn nodes_with(&self, first: u32) -> impl Iterator<Item = u32> {
        let onward = move |&node: &u32| Some(self.next(node)).filter(|&next| next != first);
        std::iter::successors(Some(first), onward)
    }

    /// The items noted as having at most one option, oldest first. Some may be closed by now.
    pub fn scarce(&self) -> &[u32] {
        &self.scarce[..self.scarce_end]
    }

    /// Takes a primary item off the list of open items.
    #[inline]
    pub fn close(&mut self, item: u32) {
        let Neighbours { left, right } = self.open_list[item as usize];
        self.open_list[left as usize].right = right;
        self.open_list[right as usize].left = left;
        self.sizes[item as usize] += SETTLED;
        self.settled.push(item);
    }

    /// Knuth's *cover*: hides every option that has this item from all other items.
    #[inline(always)]
    pub fn cover(&mut self, item: u32) {
        let mut node = self.down(item);
        while node != item {
            self.hide_from_others(node);
            node = self.down(node);
        }
    }

    /// Hides the option that this node is in from all its items.
    #[inline(always)]
    pub fn hide(&mut self, node: u32) {
        self.unlink_from(node, node);
    }

    /// Knuth's *commit*: covers this node's item, or purifies it if the node gives it a colour.
    #[inline(always)]
    pub fn commit(&mut self, node: u32) {
        let item = self.item(node);
        match self.colours.get(node as usize) {
            None | Some(&PLAIN) => self.cover(item),
            Some(&colour) => self.purify(item, colour),
        }
    }

    /// Knuth's *purify*: hides the options that give this item another colour, or none.
    fn purify(&mut self, item: u32, colour: u32) {
        let was_purified = self.purified.put(item as usize);
        if was_purified {
            return;
        }
        self.settled.push(item);
        let mut node = self.down(item);
        while node != item {
            if self.colours[node as usize] != colour {
                self.hide_from_others(node);
            } else {
                self.passed += 1;
            }
            node = self.down(node);
        }
    }

    /// Hides the option that this node is in from all its items but the node's.
    #[inline(always)]
    fn hide_from_others(&mut self, node: u32) {
        if self.next(node) != node {
            self.unlink_from(self.next(node), node);
        } else {
            self.passed += 1;
        }
    }

    /// Unlinks the nodes of an option from `first` on, round the ring and up to `stop`.
    #[inline(always)]
    fn unlink_from(&mut self, first: u32, stop: u32) {
        let nodes = &mut self.nodes[..];
        let sizes = &mut self.sizes[..];
        let scarce = &mut self.scarce[..];
        let unlinked = &mut self.unlinked[..];
        let mut scarce_end = self.scarce_end;
        let mut unlinked_end = self.unlinked_end;
        let mut node = first;
        loop {
            let Node { up, down, item, next } = nodes[node as usize];
            nodes[up as usize].down = down;
            nodes[down as usize].up = up;
            unlinked[unlinked_end] = node;
            unlinked_end += 1;
            let size = sizes[item as usize] - 1;
            sizes[item as usize] = size;
            // Always written and only sometimes kept, because a branch here is unpredictable.
            scarce[scarce_end] = item;
            scarce_end += usize::from(size <= 1);
            node = next;
            if node == stop {
                break;
            }
        }
        self.scarce_end = scarce_end;
        self.unlinked_end = unlinked_end;
    }

    /// Adds steps that changed nothing to the work.
    #[inline]
    pub fn note_passed(&mut self, steps: usize) {
        self.passed += steps;
    }

    /// The work of a node of the search, with that of all changes that were undone since the last
    /// call, and of a scan of the usual length.
    #[inline]
    pub fn take_work(&mut self) -> u64 {
        let scan = (self.open_list.len() - 1).min(LONGEST_SCAN) / 4;
        self.take_work_with_scan(scan)
    }

    /// The work of a node whose scan of the items took this much, with that of all changes that were
    /// undone since the last call.
    #[inline]
    pub fn take_work_with_scan(&mut self, scan: usize) -> u64 {
        let relinked = std::mem::take(&mut self.relinked);
        let passed = std::mem::take(&mut self.passed).saturating_sub(PASSES_IN_A_NODE);
        (20 + scan + 3 * relinked + 2 * passed) as u64
    }

    /// The present state, to come back to.
    pub fn mark(&self) -> Mark {
        let unlinked = self.unlinked_end as u32;
        let settled = self.settled.len() as u32;
        let scarce = self.scarce_end as u32;
        Mark { unlinked, settled, scarce }
    }

    /// Undoes every change since `mark`, last first: each node links itself back in.
    pub fn restore(&mut self, mark: Mark) {
        let nodes = &mut self.nodes[..];
        let sizes = &mut self.sizes[..];
        for &node in self.unlinked[mark.unlinked as usize..self.unlinked_end].iter().rev() {
            let Node { up, down, item, .. } = nodes[node as usize];
            nodes[up as usize].down = node;
            nodes[down as usize].up = node;
            sizes[item as usize] += 1;
        }
        self.relinked += self.unlinked_end - mark.unlinked as usize;
        let primaries = self.open_list.len() - 1;
        for item in self.settled.drain(mark.settled as usize..).rev() {
            if (item as usize) < primaries {
                let Neighbours { left, right } = self.open_list[item as usize];
                self.open_list[left as usize].right = item;
                self.open_list[right as usize].left = item;
                sizes[item as usize] -= SETTLED;
            } else {
                self.purified.remove(item as usize);
            }
        }
        self.unlinked_end = mark.unlinked as usize;
        self.scarce_end = mark.scarce as usize;
    }
}
