//! Names for copies. Hidden ones are lettered, so that no gap in the numbers gives them away.

use std::sync::Arc;

use crate::encounter::{Combatant, Encounter};

fn number_of(combatant: &Combatant, base: &str) -> Option<u32> {
    combatant.name.strip_prefix(base)?.strip_prefix(' ')?.parse().ok().filter(|_| !combatant.hidden)
}

/// Whether one more of this name should be numbered too. Hidden copies don't count for one that is seen.
pub(super) fn has_copies(encounter: &Encounter, base: &str, hidden: bool) -> bool {
    let is_copy = |other: &Combatant| {
        number_of(other, base).is_some() || (hidden && other.copy_of.as_deref() == Some(base))
    };
    encounter.combatants.iter().any(is_copy)
}

pub(super) fn next_name(encounter: &Encounter, base: &str, hidden: bool) -> Arc<str> {
    let all = &encounter.combatants;
    if !hidden {
        let highest = all.iter().filter_map(|other| number_of(other, base)).max().unwrap_or(0);
        return format!("{base} {}", u64::from(highest) + 1).into();
    }
    let mut names = (0..).map(|place| format!("{base} {}", letters(place)));
    names.find(|name| all.iter().all(|other| *other.name != **name)).unwrap_or_default().into()
}

/// A to Z, then AA.
fn letters(place: usize) -> String {
    let last = char::from(b'A' + (place % 26) as u8);
    if place < 26 { last.into() } else { format!("{}{last}", letters(place / 26 - 1)) }
}

/// Gives a copy that is about to be hidden a letter, or one that is about to be shown the next number.
pub(super) fn rename_for_hiding(encounter: &mut Encounter, index: usize, hidden: bool) {
    let Some(base) = encounter.combatants[index].copy_of.clone() else { return };
    let freed = number_of(&encounter.combatants[index], &base);
    encounter.combatants[index].name = next_name(encounter, &base, hidden);
    // Until players have seen the numbers, the gap can still be closed.
    let Some(freed) = freed.filter(|_| !encounter.is_shown_to_players()) else { return };
    for other in encounter.combatants.iter_mut().filter(|other| other.copy_of.as_ref() == Some(&base)) {
        if let Some(number) = number_of(other, &base).filter(|number| *number > freed) {
            other.name = format!("{base} {}", number - 1).into();
        }
    }
}
