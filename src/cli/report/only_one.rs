//! Formats that hold a single problem.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Result, bail};

#[derive(Default)]
pub struct OnlyOne(AtomicBool);

impl OnlyOne {
    pub fn claim(&self) -> Result<()> {
        let was_claimed = self.0.swap(true, Ordering::Relaxed);
        if was_claimed {
            bail!(
                "this format holds one problem, so only the first is written; give them one at a time"
            );
        }
        Ok(())
    }
}
