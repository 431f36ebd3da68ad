//! The decisions that lead to a node of an [orderly search](super::orderly), and the test of whether a
//! set of options is the first of its class in that search.
//!
//! Each step of the path forbids some orbits and then takes one option. The orbits are those of the
//! symmetries that fix the options of all earlier steps. A set comes too late if a symmetry takes it to
//! one that has the options of the first few steps, and also an option that the next step forbids. So
//! the test moves the set onto the path in every way, one step at a time. An image that follows the
//! whole path is compared with the set itself. If they are equal, that is an automorphism, which shows
//! that other ways need not be tried.

use num_bigint::BigUint;

use super::mover::Mover;
use crate::cover::model::DisjointSets;
use crate::runtime::{Halted, Meter};

const NONE: u32 = u32::MAX;
const WORK_PER_IMAGE: usize = 20;

pub(super) struct Step {
    pub option: u32,
    /// `None` if the option is alone in its orbit.
    pub mover: Option<Mover>,
}

pub(super) struct Path {
    pub steps: Vec<Step>,
    /// Per option, the step that forbids it, or `NONE`.
    forbidden_at: Vec<u32>,
    /// Per option, the number of the last image that had it.
    seen_in: Vec<u64>,
    images_seen: u64,
    /// Per option, its position in the set being tested, or `NONE`.
    positions: Vec<u32>,
}

/// How an image of the set compares with the set.
enum Comparison {
    Earlier,
    Later,
    Equal,
    /// It follows the path up to this step, where it can be moved in several ways.
    Open(usize),
}

/// An image that is open at a step, and how far its options have been tried there.
struct Frame {
    step: usize,
    /// The position after the one that is being tried.
    next: usize,
    has_tried: bool,
    /// Whether the image is the set itself, unmoved.
    is_unmoved: bool,
    /// The orbits of the known automorphisms that fix the positions being tried in earlier frames.
    orbits: Option<DisjointSets>,
}

impl Path {
    pub fn new(options: usize) -> Self {
        Self {
            steps: Vec::new(),
            forbidden_at: vec![NONE; options],
            seen_in: vec![0; options],
            images_seen: 0,
            positions: vec![NONE; options],
        }
    }

    /// Has the next step forbid an option.
    pub fn forbid(&mut self, option: u32) {
        self.forbidden_at[option as usize] = self.steps.len() as u32;
    }

    pub fn allow(&mut self, option: u32) {
        self.forbidden_at[option as usize] = NONE;
    }

    pub fn options(&self) -> Vec<u32> {
        self.steps.iter().map(|step| step.option).collect()
    }

    /// Tests a set that starts with the path's options. The symmetries that fix all of those must fix
    /// its other options too. If it is the first of its class, the result is the number of ways in
    /// which its automorphisms permute it.
    pub fn test(&mut self, set: &[u32], meter: &mut Meter) -> Result<Option<BigUint>, Halted> {
        for (position, &option) in (0..).zip(set) {
            self.positions[option as usize] = position;
        }
        let result = self.search_images(set, meter);
        for &option in set {
            self.positions[option as usize] = NONE;
        }
        result
    }

    fn search_images(&mut self, set: &[u32], meter: &mut Meter) -> Result<Option<BigUint>, Halted> {
        let size = set.len();
        let mut known = Automorphisms::new(size);
        let mut frames = Vec::<Frame>::new();
        // The image of each frame, and then the one to compare. Options keep their positions.
        let mut images = set.to_vec();
        let mut is_unmoved = true;
        loop {
            let image = &images[frames.len() * size..];
            let first_step = frames.last().map_or(0, |frame| frame.step + 1);
            meter.busy(WORK_PER_IMAGE + 2 * size)?;
            match self.compare(image, set, first_step) {
                Comparison::Earlier => return Ok(None),
                Comparison::Open(step) => {
                    // The set itself has the step's option at the step's position, which is tried first.
                    let next = if is_unmoved { step } else { 0 };
                    frames.push(Frame { step, next, has_tried: false, is_unmoved, orbits: None });
                }
                Comparison::Equal if !is_unmoved => {
                    let positions = image.iter().map(|&option| self.positions[option as usize]);
                    known.add(positions.collect());
                    // The rest of this branch has the same images as the unmoved one, which is done.
                    frames.truncate(frames.partition_point(|frame| frame.is_unmoved));
                }
                Comparison::Equal | Comparison::Later => {}
            }
            let Some(position) = self.next_position(&mut frames, &images, &mut known, meter)?
            else {
                return Ok(Some(known.count));
            };
            let start = (frames.len() - 1) * size;
            let frame = &frames[frames.len() - 1];
            is_unmoved = frame.is_unmoved && position == frame.step;
            images.truncate(start + size);
            images.extend_from_within(start..);
            let member = images[start + position];
            meter.busy(self.mover(frame.step).move_to_root(member, &mut images[start + size..]))?;
        }
    }

    fn mover(&self, step: usize) -> &Mover {
        self.steps[step].mover.as_ref().expect("an image is open only at a step with an orbit")
    }

    /// Compares an image that has the options of the steps before `first_step`.
    fn compare(&mut self, image: &[u32], set: &[u32], first_step: usize) -> Comparison {
        self.images_seen += 1;
        let mut forbidden_at = NONE;
        for &option in image {
            forbidden_at = forbidden_at.min(self.forbidden_at[option as usize]);
            self.seen_in[option as usize] = self.images_seen;
        }
        let is_missing = |option: u32| self.seen_in[option as usize] != self.images_seen;
        for (index, step) in self.steps.iter().enumerate().skip(first_step) {
            if forbidden_at as usize <= index {
                return Comparison::Earlier;
            }
            if step.mover.is_some() {
                return Comparison::Open(index);
            }
            if is_missing(step.option) {
                return Comparison::Later;
            }
        }
        if forbidden_at != NONE {
            return Comparison::Earlier;
        }
        let rest = &set[self.steps.len()..];
        let Some(lost) = rest.iter().filter(|&&option| is_missing(option)).min() else {
            return Comparison::Equal;
        };
        let is_gained = |option: u32| self.positions[option as usize] == NONE;
        if image.iter().any(|option| option < lost && is_gained(*option)) {
            Comparison::Earlier
        } else {
            Comparison::Later
        }
    }

    /// The next position to try in the last frame, after dropping the frames that have none.
    fn next_position(
        &self,
        frames: &mut Vec<Frame>,
        images: &[u32],
        known: &mut Automorphisms,
        meter: &mut Meter,
    ) -> Result<Option<usize>, Halted> {
        let size = known.size;
        while let Some((frame, earlier)) = frames.split_last_mut() {
            let image = &images[earlier.len() * size..][..size];
            let mover = self.mover(frame.step);
            let is_in_orbit = |&position: &usize| mover.contains(image[position]);
            for position in (frame.next..size).filter(is_in_orbit) {
                if !frame.has_tried || !known.is_repeat(position, frame, earlier, meter)? {
                    frame.next = position + 1;
                    frame.has_tried = true;
                    return Ok(Some(position));
                }
            }
            if frame.is_unmoved {
                known.count *= known.orbits.size(frame.step as u32);
            }
            frames.pop();
        }
        Ok(None)
    }
}

/// The automorphisms that a test has found, as permutations of the set's positions.
struct Automorphisms {
    size: usize,
    generators: Vec<Vec<u32>>,
    orbits: DisjointSets,
    /// The product of the orbits of the steps that are done.
    count: BigUint,
}

impl Automorphisms {
    fn new(size: usize) -> Self {
        Self { size, generators: Vec::new(), orbits: DisjointSets::new(size), count: 1u8.into() }
    }

    fn add(&mut self, generator: Vec<u32>) {
        join(&mut self.orbits, &generator);
        self.generators.push(generator);
    }

    /// Whether a position gives the same images in this frame as an earlier position.
    fn is_repeat(
        &mut self,
        position: usize,
        frame: &mut Frame,
        earlier: &[Frame],
        meter: &mut Meter,
    ) -> Result<bool, Halted> {
        if self.generators.is_empty() {
            return Ok(false);
        }
        if !frame.is_unmoved && frame.orbits.is_none() {
            let mut orbits = DisjointSets::new(self.size);
            meter.busy(WORK_PER_IMAGE + self.size + 2 * self.generators.len())?;
            for generator in &self.generators {
                let fixes = |frame: &Frame| generator[frame.next - 1] as usize == frame.next - 1;
                if earlier.iter().all(fixes) {
                    meter.busy(3 * self.size)?;
                    join(&mut orbits, generator);
                }
            }
            frame.orbits = Some(orbits);
        }
        // Unmoved frames are finished from the last, so all automorphisms so far fix their positions.
        let orbits = frame.orbits.as_mut().unwrap_or(&mut self.orbits);
        let position = position as u32;
        Ok(orbits.size(position) > 1
            && (0..position).any(|other| orbits.are_joined(other, position)))
    }
}

fn join(orbits: &mut DisjointSets, images: &[u32]) {
    for (position, &image) in (0..).zip(images) {
        orbits.join(position, image);
    }
}
