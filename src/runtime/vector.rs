//! Chooses vector instructions at run time, and runs whole searches compiled for them.

use fearless_simd::{Level, Simd};

/// A set of vector instructions that this CPU has.
///
/// The level changes the speed of a search, never its result.
#[derive(Clone, Copy, Debug)]
pub struct VectorLevel(Token);

/// The library's proof that the CPU has a level. Each variant costs one copy of every search.
#[derive(Clone, Copy, Debug)]
enum Token {
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx512(fearless_simd::Avx512),
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx2(fearless_simd::Avx2),
    #[cfg(target_arch = "aarch64")]
    Neon(fearless_simd::Neon),
    Portable,
}

/// A search to compile once for each level; see [`VectorLevel::run`].
pub(crate) trait Vectorized {
    type Output;

    /// Mark this `#[inline(always)]`, and every hot function that it calls: only code inlined
    /// into it gets the level's instructions (`popcnt` and BMI2 among them).
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

impl VectorLevel {
    /// The fastest level on this CPU.
    pub fn best() -> Self {
        Self::detect().next().unwrap_or(Self(Token::Portable))
    }

    /// Every level on this CPU, the best first and `portable` last.
    pub fn available() -> Vec<Self> {
        Self::detect().collect()
    }

    /// `avx512`, `avx2`, `neon` or `portable`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Token::Avx512(_) => "avx512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Token::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Token::Neon(_) => "neon",
            Token::Portable => "portable",
        }
    }

    /// The level with this [name](Self::name), if this CPU has it.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::detect().find(|level| level.name() == name)
    }

    /// Runs the copy of `search` that is compiled for this level.
    pub(crate) fn run<V: Vectorized>(self, search: V) -> V::Output {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Token::Avx512(simd) => rerun(simd, search),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Token::Avx2(simd) => rerun(simd, search),
            #[cfg(target_arch = "aarch64")]
            Token::Neon(simd) => rerun(simd, search),
            Token::Portable => run_portable(search),
        }
    }

    fn detect() -> impl Iterator<Item = Self> {
        let tokens = [
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::new().as_avx512().map(Token::Avx512),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::new().as_avx2().map(Token::Avx2),
            #[cfg(target_arch = "aarch64")]
            Level::new().as_neon().map(Token::Neon),
            Some(Token::Portable),
        ];
        tokens.into_iter().flatten().map(Self)
    }
}

impl PartialEq for VectorLevel {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for VectorLevel {}

/// Runs `search` at a level that is already chosen, as a function of its own.
#[inline(never)]
pub(crate) fn rerun<S: Simd, V: Vectorized>(simd: S, search: V) -> V::Output {
    simd.vectorize(
        #[inline(always)]
        || search.run(simd),
    )
}

/// Runs with the instructions that every CPU of the target has.
#[cfg(target_arch = "x86_64")]
fn run_portable<V: Vectorized>(search: V) -> V::Output {
    // Naming the level spares the compiler a copy for each level that `dispatch!` knows.
    rerun(Level::baseline().as_sse2().expect("SSE2 is part of x86-64"), search)
}

/// Runs with the instructions that every CPU of the target has.
#[cfg(not(target_arch = "x86_64"))]
fn run_portable<V: Vectorized>(search: V) -> V::Output {
    fearless_simd::dispatch!(Level::baseline(), simd => search.run(simd))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn levels_run_from_the_best_to_the_portable_one() {
        let levels = VectorLevel::available();
        assert_eq!(levels[0], VectorLevel::best());
        assert_eq!(levels[levels.len() - 1].name(), "portable");
    }

    #[test]
    fn names_identify_levels() {
        for level in VectorLevel::available() {
            assert_eq!(VectorLevel::from_name(level.name()), Some(level));
        }
        assert_eq!(VectorLevel::from_name("mmx"), None);
    }
}
