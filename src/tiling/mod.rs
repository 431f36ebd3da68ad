//! Packing pieces into a board, flat or solid, as an exact cover.
//!
//! ```
//! use quadrille::tiling::Tiling;
//!
//! let tiling: Tiling = "board 3x20\npieces pentominoes".parse()?;
//! let classes = tiling.search().count_distinct()?.value;
//! assert_eq!((classes.count.to_string(), classes.total.to_string()), ("2".into(), "8".into()));
//!
//! let cover = tiling.search().solve()?.value.solution().unwrap();
//! println!("{}", tiling.draw(&cover));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The text has a `board`, then any number of `piece` and `pieces`, and perhaps `turns`. `//` starts a
//! comment.
//!
//! ```text
//! board 6x10              a box, also 3x4x5; or `board` alone, and a drawing below it
//! pieces pentominoes      once each; also tetrominoes, hexominoes and soma
//! piece L 2               a name, then how many: a number, a range 1:3, or * for any
//! #.
//! ##
//! turns rotate            or reflect, or fixed
//! ```
//!
//! In a drawing `#` is a cell and `.` is none, and on a board `?` is a cell that may stay empty. The
//! layers of a solid stand side by side, a space apart.
//!
//! [`AnyFormat`] reads a file that may hold either a tiling or a list of options.

mod design;
mod draw;
mod file;
mod model;
mod placements;
mod read;
mod sets;
mod shape;
mod spelling;
mod symmetry;

pub use file::{AnyCover, AnyFormat};
pub use model::{Placement, Tiling};
pub use spelling::NamingError;
