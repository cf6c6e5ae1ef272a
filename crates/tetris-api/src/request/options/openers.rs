//! The options that ask for the first pieces of a clear.

use std::num::NonZeroUsize;

use serde::{Deserialize, Serialize};
use tetris_notation::Keep;
use tetris_study::{Openers, Study};

use crate::error::{Error, Result};
use crate::request::lenient;

/// The first pieces of a clear, and what the player does after them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
#[non_exhaustive]
pub struct OpenerOptions {
    /// A setup is the first K pieces of a clear, and serves the queues that build it and then clear
    #[cfg_attr(feature = "clap", arg(long, value_name = "K", value_parser = crate::flags::positive::<NonZeroUsize>))]
    pub pieces: Option<NonZeroUsize>,
    /// Count only the queues that can keep such a leftover, such as T or 'S||Z' (implies --hold)
    #[serde(deserialize_with = "lenient::list")]
    #[cfg_attr(feature = "clap", arg(long, value_name = "EXPRESSION"))]
    pub keep: Vec<String>,
    /// Know only the first N unplayed pieces, and play the best strategy. With hold, five previews are 7
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", value_parser = crate::flags::positive::<NonZeroUsize>))]
    pub see: Option<NonZeroUsize>,
}

impl OpenerOptions {
    pub(crate) fn openers<'k>(&self, keeps: &'k [Keep], study: &Study) -> Result<Openers<'k>> {
        let pieces = self
            .pieces
            .ok_or_else(|| Error::new("say how many pieces a setup has, as in --pieces 4"))?;
        let needed = pieces.get().saturating_add(study.rules.hold.into());
        if self.see.is_some_and(|see| see.get() < needed) {
            return Err(Error::new(format_args!(
                "a player must see {needed} pieces to know whether a setup of {pieces} can be built; raise --see, or lower --pieces"
            )));
        }
        let mut openers = Openers::new(pieces);
        openers.keeps = keeps;
        openers.see = self.see;
        Ok(openers)
    }
}
