//! Colour refinement: the vertices in *cells*, split until neighbours tell no two of a cell apart.
//!
//! A cell is a stretch of one order of the vertices, and is known by where it starts. Cells are split
//! and laid out by counts alone, never by the numbers of vertices. So a symmetry takes each step of
//! one refinement to the same step of another, with cells in the same places.

use std::collections::VecDeque;
use std::ops::Range;

use super::graph::Graph;
use crate::runtime::{Halted, Meter};

const WORK_PER_EDGE: usize = 2;
const WORK_PER_TOUCH: usize = 6;
const WORK_PER_CELL: usize = 12;

pub(super) struct Partition<'a> {
    graph: &'a Graph,
    pub order: Vec<u32>,
    /// Per vertex, where it is in the order.
    places: Vec<u32>,
    /// Per vertex, where its cell starts.
    cells: Vec<u32>,
    /// At the start of each cell, its length.
    lengths: Vec<u32>,
    /// The starts of all cells, in the order that they were made.
    trail: Vec<u32>,
    /// The cells whose neighbours have yet to be counted.
    queue: VecDeque<u32>,
    is_queued: Vec<bool>,
    /// Per vertex, how many neighbours it has in the *splitter*, the cell that was last dequeued.
    counts: Vec<u32>,
    /// Per cell, how many of its vertices have a neighbour in the splitter.
    hits: Vec<u32>,
    touched_vertices: Vec<u32>,
    touched_cells: Vec<u32>,
}

impl<'a> Partition<'a> {
    /// A cell for each kind, with the options first. It is not refined yet.
    pub fn new(graph: &'a Graph) -> Self {
        let count = graph.vertices();
        let kind = |&vertex: &u32| graph.kinds[vertex as usize];
        let mut order = Vec::from_iter(0..count as u32);
        order.sort_by_key(kind);
        let mut places = vec![0; count];
        let mut cells = vec![0; count];
        let mut lengths = vec![0; count];
        let mut trail = Vec::new();
        let mut is_queued = vec![false; count];
        let mut start = 0;
        for cell in order.chunk_by(|a, b| kind(a) == kind(b)) {
            for (place, &vertex) in (start..).zip(cell) {
                places[vertex as usize] = place;
                cells[vertex as usize] = start;
            }
            lengths[start as usize] = cell.len() as u32;
            is_queued[start as usize] = true;
            trail.push(start);
            start += cell.len() as u32;
        }
        Self {
            graph,
            order,
            places,
            cells,
            lengths,
            queue: trail.iter().copied().collect(),
            trail,
            is_queued,
            counts: vec![0; count],
            hits: vec![0; count],
            touched_vertices: Vec::new(),
            touched_cells: Vec::new(),
        }
    }

    /// How many cells there are, which is also a state to [go back](Self::undo) to.
    pub fn cell_count(&self) -> usize {
        self.trail.len()
    }

    pub fn cell_of(&self, vertex: u32) -> Range<usize> {
        let start = self.cells[vertex as usize] as usize;
        start..start + self.lengths[start] as usize
    }

    /// The cells of several vertices that start within these places.
    pub fn open_cells(&self, places: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let cell_at =
            move |place: usize| (place < places.end).then(|| self.cell_of(self.order[place]));
        std::iter::successors(cell_at(places.start), move |cell| cell_at(cell.end))
            .filter(|cell| cell.len() > 1)
    }

    /// Cuts a vertex off from its cell, which must have other vertices too.
    pub fn individualise(&mut self, vertex: u32) {
        let cell = self.cell_of(vertex);
        self.move_to(vertex, cell.end as u32 - 1);
        self.cut(cell.start, cell.end - 1);
        self.enqueue(cell.end - 1);
    }

    /// Splits cells until none can be. `trace` is told a digest of each step, and may end the
    /// refinement by returning `false`, which is then the result.
    pub fn refine(
        &mut self,
        meter: &mut Meter,
        mut trace: impl FnMut(u64) -> bool,
    ) -> Result<bool, Halted> {
        let mut is_wanted = true;
        while let Some(splitter) = self.queue.pop_front() {
            self.is_queued[splitter as usize] = false;
            if is_wanted && self.trail.len() < self.order.len() {
                let edges = self.count_neighbours(splitter as usize);
                let vertices = self.touched_vertices.len();
                let cells = self.touched_cells.len();
                meter.busy(
                    WORK_PER_EDGE * edges + WORK_PER_TOUCH * vertices + WORK_PER_CELL * (cells + 1),
                )?;
                let mut digest = mix(splitter.into(), edges);
                while let Some(cell) = self.touched_cells.pop() {
                    digest = self.split(cell as usize, digest);
                }
                for vertex in self.touched_vertices.drain(..) {
                    self.counts[vertex as usize] = 0;
                }
                is_wanted = trace(digest);
            }
        }
        Ok(is_wanted)
    }

    /// Joins cells until they are as few as they once were.
    pub fn undo(&mut self, cell_count: usize) {
        for start in self.trail.drain(cell_count..).rev().map(|start| start as usize) {
            let before = self.cells[self.order[start - 1] as usize];
            let length = self.lengths[start];
            for &vertex in &self.order[start..][..length as usize] {
                self.cells[vertex as usize] = before;
            }
            self.lengths[before as usize] += length;
        }
    }

    /// Moves the splitter's neighbours to the ends of their cells. Returns the splitter's number of
    /// edges.
    fn count_neighbours(&mut self, splitter: usize) -> usize {
        let mut edges = 0;
        for &vertex in &self.order[splitter..][..self.lengths[splitter] as usize] {
            edges += self.graph.neighbours(vertex).len();
            for &neighbour in self.graph.neighbours(vertex) {
                if self.counts[neighbour as usize] == 0 {
                    self.touched_vertices.push(neighbour);
                }
                self.counts[neighbour as usize] += 1;
            }
        }
        for index in 0..self.touched_vertices.len() {
            let vertex = self.touched_vertices[index];
            let cell = self.cell_of(vertex);
            if cell.len() > 1 {
                if self.hits[cell.start] == 0 {
                    self.touched_cells.push(cell.start as u32);
                }
                self.hits[cell.start] += 1;
                self.move_to(vertex, cell.end as u32 - self.hits[cell.start]);
            }
        }
        self.touched_cells.sort_unstable();
        edges
    }

    /// Splits a cell by its counts, and adds them to the digest.
    fn split(&mut self, start: usize, mut digest: u64) -> u64 {
        let end = start + self.lengths[start] as usize;
        let touched = end - std::mem::take(&mut self.hits[start]) as usize;
        let counts = &self.counts;
        let tail = &mut self.order[touched..end];
        if !tail.is_sorted_by_key(|&vertex| counts[vertex as usize]) {
            tail.sort_unstable_by_key(|&vertex| counts[vertex as usize]);
            for (place, &vertex) in (touched as u32..).zip(tail.iter()) {
                self.places[vertex as usize] = place;
            }
        }
        // From the end, so that no vertex changes its cell twice, here or when this is undone.
        let made = self.trail.len();
        for place in (touched.max(start + 1)..end).rev() {
            let count_before = self.counts[self.order[place - 1] as usize];
            let count = self.counts[self.order[place] as usize];
            if count_before != count {
                digest = mix(mix(digest, place), count as usize);
                self.cut(start, place);
            }
        }
        self.enqueue_parts(start, made);
        mix(digest, start)
    }

    /// Queues the parts of a cell that was split: the one at `start`, and those of the trail from
    /// `made` on. If the whole cell is not in the queue the largest part is left out, since its counts
    /// follow from those of the other parts and of the whole.
    fn enqueue_parts(&mut self, start: usize, made: usize) {
        let parts = self.trail[made..].iter().map(|&part| part as usize).chain([start]);
        let left_out =
            if self.is_queued[start] { None } else { parts.max_by_key(|&part| self.lengths[part]) };
        for index in made..self.trail.len() {
            let part = self.trail[index] as usize;
            if Some(part) != left_out {
                self.enqueue(part);
            }
        }
        if Some(start) != left_out {
            self.enqueue(start);
        }
    }

    /// Makes a cell of what lies at `place` and after in the cell at `start`.
    fn cut(&mut self, start: usize, place: usize) {
        let end = start + self.lengths[start] as usize;
        self.lengths[start] = (place - start) as u32;
        self.lengths[place] = (end - place) as u32;
        for &vertex in &self.order[place..end] {
            self.cells[vertex as usize] = place as u32;
        }
        self.trail.push(place as u32);
    }

    fn enqueue(&mut self, cell: usize) {
        if !self.is_queued[cell] {
            self.is_queued[cell] = true;
            self.queue.push_back(cell as u32);
        }
    }

    #[inline]
    fn move_to(&mut self, vertex: u32, place: u32) {
        let old = self.places[vertex as usize];
        let displaced = self.order[place as usize];
        self.order[old as usize] = displaced;
        self.places[displaced as usize] = old;
        self.order[place as usize] = vertex;
        self.places[vertex as usize] = place;
    }
}

fn mix(digest: u64, value: usize) -> u64 {
    (digest.rotate_left(23) ^ value as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
