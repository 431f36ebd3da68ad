//! Lets one cover of each class through, from a listing that has each cover once.
//!
//! At first the cover that gets through is the first of its class to be listed, and the others are
//! *awaited*: kept until they come. Once too many are awaited, a class that has not begun is left to
//! its least cover, which takes no memory. That rule alone would be correct, but a long listing might
//! go on for ever before it met a least cover.

use foldhash::HashSet;
use foldhash::fast::RandomState;
use indexmap::IndexSet;

use super::group::OptionGroup;
use crate::runtime::{Halted, MIB, Meter, Stop};

/// This does not depend on the limit on memory, so that the same covers come through at any limit.
const MOST_AWAITED_BYTES: usize = 8 * MIB;
/// What keeping a cover costs beside its options.
const BYTES_PER_COVER: usize = 64;
const WORK_PER_OPTION: usize = 8;

type Options = Box<[u32]>;

pub(crate) struct Sieve {
    generators: Vec<Vec<u32>>,
    awaited: HashSet<Options>,
    awaited_bytes: usize,
    is_full: bool,
    /// The bytes that one class may take.
    room: usize,
}

impl Sieve {
    pub fn new(group: &OptionGroup, room: usize) -> Self {
        let generators = group.tables();
        let awaited = HashSet::default();
        Self { generators, awaited, awaited_bytes: 0, is_full: false, room }
    }

    /// The size of the cover's class, if it is the one to let through.
    pub fn admit(&mut self, options: &[u32], meter: &mut Meter) -> Result<Option<usize>, Halted> {
        if self.generators.is_empty() {
            return Ok(Some(1));
        }
        let mut cover = Options::from(options);
        let bytes = size_of_val(options) + BYTES_PER_COVER;
        cover.sort_unstable();
        let was_awaited = self.awaited.remove(&cover);
        if was_awaited {
            self.awaited_bytes -= bytes;
            return Ok(None);
        }
        let mut class = IndexSet::<Options, RandomState>::from_iter([cover]);
        let mut next = 0;
        while next < class.len() {
            for generator in &self.generators {
                meter.busy(WORK_PER_OPTION * options.len())?;
                let mut image: Options =
                    class[next].iter().map(|&option| generator[option as usize]).collect();
                image.sort_unstable();
                if self.is_full && image < class[0] {
                    return Ok(None);
                }
                class.insert(image);
            }
            if class.len().saturating_mul(bytes) > self.room {
                meter.halt(Stop::Memory);
                return Err(Halted);
            }
            next += 1;
        }
        let size = class.len();
        if !self.is_full {
            self.awaited.extend(class.into_iter().skip(1));
            self.awaited_bytes += (size - 1) * bytes;
            self.is_full = self.awaited_bytes > MOST_AWAITED_BYTES;
        }
        Ok(Some(size))
    }
}
