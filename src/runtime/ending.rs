//! How a search ended.

use super::Stop;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending<Winner> {
    /// The answer is complete, and this contender gave it.
    Finished(Winner),
    /// The budget or the memory ran out first.
    Stopped(Stop),
    /// It has done the work that it was given, or is not wanted any more.
    Paused,
}

impl<Winner> Ending<Winner> {
    pub fn is_finished(&self) -> bool {
        matches!(self, Self::Finished(_))
    }

    pub fn winner(self) -> Option<Winner> {
        match self {
            Self::Finished(winner) => Some(winner),
            Self::Stopped(_) | Self::Paused => None,
        }
    }

    /// Names the winner in another way.
    pub fn map<Other>(self, rename: impl FnOnce(Winner) -> Other) -> Ending<Other> {
        match self {
            Self::Finished(winner) => Ending::Finished(rename(winner)),
            Self::Stopped(stop) => Ending::Stopped(stop),
            Self::Paused => Ending::Paused,
        }
    }
}
