//! The size of a grid and the rules that it is filled by.

mod layout;

use std::sync::{Arc, LazyLock};

pub(crate) use layout::{LARGE_WORDS, Layout, MEDIUM_WORDS, SMALL_WORDS};

use crate::cover::long::Fingerprint;

static STANDARD: LazyLock<Rules> = LazyLock::new(|| Rules(Arc::new(Layout::boxed(3, 3))));

/// The size of a grid and the rules that it is filled by. Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules(Arc<Layout>);

impl Rules {
    /// The ordinary rules: nine rows, nine columns and nine boxes.
    pub fn standard() -> Self {
        STANDARD.clone()
    }

    pub(crate) fn standard_ref() -> &'static Self {
        &STANDARD
    }

    /// Whether these are the [standard](Self::standard) rules.
    pub fn is_standard(&self) -> bool {
        Arc::ptr_eq(&self.0, &STANDARD.0) || *self == *STANDARD
    }

    /// The number of rows, of columns and of different values.
    pub fn side(&self) -> usize {
        self.0.side
    }

    /// The rows and columns of a box, if the grid has rectangular boxes.
    pub fn box_shape(&self) -> Option<(usize, usize)> {
        self.0.box_shape
    }

    /// Adds what tells these rules from all others.
    pub(crate) fn add_to(&self, print: Fingerprint) -> Fingerprint {
        self.0.houses.iter().fold(print, |print, house| print.list(house.iter().copied()))
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.0
    }
}
