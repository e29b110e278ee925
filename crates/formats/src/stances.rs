use rollwright_domain::stances::StanceSet;
use rollwright_domain::{Invalid, Ruleset};

use crate::{json, text};

pub fn read_stances(bytes: &[u8], ruleset: Ruleset) -> Result<StanceSet, Invalid> {
    StanceSet::parse(json::typed(json::parse(&text::decode(bytes)?)?)?, ruleset)
}
