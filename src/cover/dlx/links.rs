//! The links that dance.
//!
//! Every entry of the matrix is a node in two rings: its item's, linked up and down, and its
//! option's. A node that is unlinked from its item keeps its own links, so it can put itself back,
//! provided that changes are undone in the reverse of the order in which they were made.

use crate::cover::matrix::{Matrix, PLAIN};

/// Added to the size of an item that needs no covering, so that it never looks scarce.
const SETTLED: u32 = 1 << 30;
const NOBODY: u32 = u32::MAX;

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

pub(super) struct Links {
    nodes: Vec<Node>,
    option_of: Vec<u32>,
    /// Per node, or empty if there are no colours.
    colours: Vec<u32>,
    /// Per item, the node that fixed its colour.
    painter: Vec<u32>,
    /// Per item, how many options it has left.
    sizes: Vec<u32>,
    /// The ring of open primary items as (left, right), headed by the last element.
    ring: Vec<(u32, u32)>,
    /// Open items in the order that they fell to one option or none; valid below `scarce_end`.
    pub scarce: Vec<u32>,
    pub scarce_end: usize,
}

impl Links {
    /// Links the given options, which each item then lists in the order given.
    pub fn new(matrix: &Matrix, options: impl Iterator<Item = usize>) -> Self {
        let (items, primaries) = (matrix.items as u32, matrix.primaries as u32);
        let capacity = matrix.items + matrix.entry_count();
        let mut nodes = Vec::with_capacity(capacity);
        nodes.extend((0..items).map(|item| Node { up: item, down: item, item, next: item }));
        let mut option_of = Vec::with_capacity(capacity);
        option_of.resize(matrix.items, NOBODY);
        let coloured_items = if matrix.has_colours() { matrix.items } else { 0 };
        let mut colours = vec![PLAIN; coloured_items];
        let mut sizes = vec![0; matrix.primaries];
        sizes.resize(matrix.items, SETTLED);

        for option in options.filter(|&option| matrix.is_usable(option)) {
            let first = nodes.len() as u32;
            for &item in matrix.items_of(option) {
                let node = nodes.len() as u32;
                let up = std::mem::replace(&mut nodes[item as usize].up, node);
                nodes[up as usize].down = node;
                nodes.push(Node { up, down: item, item, next: node + 1 });
                option_of.push(option as u32);
                sizes[item as usize] += 1;
            }
            let last = nodes.len() - 1;
            nodes[last].next = first;
            if matrix.has_colours() {
                colours.extend(matrix.entries_of(option).map(|(_, colour)| colour));
            }
        }

        let mut scarce: Vec<u32> = Vec::with_capacity(2 * matrix.primaries + 1);
        scarce.extend((0..primaries).filter(|&item| sizes[item as usize] <= 1));
        let scarce_end = scarce.len();
        // An item is noted at most twice on one path: at one option, and at none.
        scarce.resize(2 * matrix.primaries + 1, 0);
        let mut ring: Vec<_> = (0..=primaries).map(|i| (i.wrapping_sub(1), i + 1)).collect();
        ring[0].0 = primaries;
        ring[matrix.primaries].1 = 0;
        let painter = vec![NOBODY; coloured_items];
        Self { nodes, option_of, colours, painter, sizes, ring, scarce, scarce_end }
    }

    pub fn down(&self, node: u32) -> u32 {
        self.nodes[node as usize].down
    }

    pub fn next(&self, node: u32) -> u32 {
        self.nodes[node as usize].next
    }

    pub fn item(&self, node: u32) -> u32 {
        self.nodes[node as usize].item
    }

    pub fn option(&self, node: u32) -> u32 {
        self.option_of[node as usize]
    }

    /// How many options an open item has. For any other item the result is huge.
    pub fn size(&self, item: u32) -> u32 {
        self.sizes[item as usize]
    }

    pub fn is_primary(&self, item: u32) -> bool {
        (item as usize) < self.ring.len() - 1
    }

    /// The primary items that are open, in order.
    pub fn open_items(&self) -> impl Iterator<Item = u32> {
        let head = self.ring.len() as u32 - 1;
        let mut item = head;
        std::iter::from_fn(move || {
            item = self.ring[item as usize].1;
            (item != head).then_some(item)
        })
    }

    /// Takes a primary item off the list of those to be covered.
    #[inline]
    pub fn close(&mut self, item: u32) {
        let (left, right) = self.ring[item as usize];
        self.ring[left as usize].1 = right;
        self.ring[right as usize].0 = left;
        self.sizes[item as usize] += SETTLED;
    }

    #[inline]
    pub fn reopen(&mut self, item: u32) {
        let (left, right) = self.ring[item as usize];
        self.ring[left as usize].1 = item;
        self.ring[right as usize].0 = item;
        self.sizes[item as usize] -= SETTLED;
    }

    /// Hides every option that has this item from all other items.
    #[inline]
    pub fn cover(&mut self, item: u32) {
        let mut node = self.down(item);
        while node != item {
            self.hide(node);
            node = self.down(node);
        }
    }

    #[inline]
    pub fn uncover(&mut self, item: u32) {
        let mut node = self.nodes[item as usize].up;
        while node != item {
            self.unhide(node);
            node = self.nodes[node as usize].up;
        }
    }

    /// Hides the options that cannot share this node's item with it.
    #[inline]
    pub fn commit(&mut self, node: u32) {
        let item = self.item(node);
        match self.colours.get(node as usize) {
            None | Some(&PLAIN) => self.cover(item),
            Some(&colour) if self.painter[item as usize] == NOBODY => {
                self.painter[item as usize] = node;
                let mut other = self.down(item);
                while other != item {
                    if self.colours[other as usize] != colour {
                        self.hide(other);
                    }
                    other = self.down(other);
                }
            }
            Some(_) => {}
        }
    }

    #[inline]
    pub fn uncommit(&mut self, node: u32) {
        let item = self.item(node);
        match self.colours.get(node as usize) {
            None | Some(&PLAIN) => self.uncover(item),
            Some(&colour) if self.painter[item as usize] == node => {
                self.painter[item as usize] = NOBODY;
                let mut other = self.nodes[item as usize].up;
                while other != item {
                    if self.colours[other as usize] != colour {
                        self.unhide(other);
                    }
                    other = self.nodes[other as usize].up;
                }
            }
            Some(_) => {}
        }
    }

    /// Unlinks the other nodes of this node's option from their items.
    #[inline(always)]
    fn hide(&mut self, start: u32) {
        let (nodes, sizes, scarce) =
            (&mut self.nodes[..], &mut self.sizes[..], &mut self.scarce[..]);
        let mut end = self.scarce_end;
        let mut node = nodes[start as usize].next;
        while node != start {
            let Node { up, down, item, next } = nodes[node as usize];
            nodes[up as usize].down = down;
            nodes[down as usize].up = up;
            let size = &mut sizes[item as usize];
            *size -= 1;
            // Always written and only sometimes kept, because a branch here is unpredictable.
            scarce[end] = item;
            end += usize::from(*size <= 1);
            node = next;
        }
        self.scarce_end = end;
    }

    #[inline(always)]
    fn unhide(&mut self, start: u32) {
        let (nodes, sizes) = (&mut self.nodes[..], &mut self.sizes[..]);
        let mut node = nodes[start as usize].next;
        while node != start {
            let Node { up, down, item, next } = nodes[node as usize];
            nodes[up as usize].down = node;
            nodes[down as usize].up = node;
            sizes[item as usize] += 1;
            node = next;
        }
    }
}
