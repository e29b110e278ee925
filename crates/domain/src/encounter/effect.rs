use std::ops::Deref;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Key;
use crate::Invalid;
use crate::actions::{EffectDefinition, Lasts, Touches, Whose};
use crate::game::Game;
use crate::ids::{EffectId, SeatId};

/// An effect on one combatant.
#[derive(Debug, Clone, PartialEq)]
pub struct Effect {
    pub id: EffectId,
    pub definition: Arc<EffectDefinition>,
    pub source: Option<Key>,
    /// The player who added it, and so may remove it.
    pub added_by: Option<SeatId>,
    pub until: Option<Clock>,
    pub concentrator: Option<Key>,
    /// A save that ends it is one against magic.
    pub magic: bool,
    /// It is on its bearer's sheet too.
    pub carried: bool,
    /// Set only while an edge of a turn is being worked through.
    pub(crate) is_due: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Edge {
    Start,
    End,
}

/// Ends an effect at an edge of someone's turn.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Clock {
    pub key: Key,
    pub edge: Edge,
    /// How many more of those turns must begin first.
    pub turns_left: u32,
}

impl Clock {
    #[inline]
    pub(crate) fn is_over(self, key: Key, edge: Edge) -> bool {
        (self.key, self.edge, self.turns_left) == (key, edge, 0)
    }
}

impl Effect {
    /// Whether none of its turns has begun, and its modifiers wait for that.
    #[inline]
    pub(crate) fn is_waiting(&self) -> bool {
        let has_all_its_turns =
            |(clock, lasts): (Clock, Lasts)| i64::from(clock.turns_left) == lasts.turns.unwrap_or(1);
        self.definition.whole().from_next_turn
            && self.until.zip(self.definition.lasts).is_some_and(has_all_its_turns)
    }

    /// Without a source, its bearer times it and concentrates on it.
    #[inline]
    pub(crate) fn new(
        id: EffectId,
        definition: Arc<EffectDefinition>,
        bearer: Key,
        source: Option<Key>,
    ) -> Self {
        let clock = |lasts: Lasts| Clock {
            key: source.filter(|_| lasts.of == Whose::Source).unwrap_or(bearer),
            edge: lasts.edge,
            turns_left: lasts.turns.unwrap_or(1) as u32,
        };
        Self {
            id,
            source,
            added_by: None,
            until: definition.lasts.map(clock),
            concentrator: definition.concentration.then_some(source.unwrap_or(bearer)),
            magic: false,
            carried: definition.lasting,
            is_due: false,
            definition,
        }
    }
}

/// A combatant's effects. They change only through here, which keeps what they touch up to date.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Effects {
    list: Vec<Effect>,
    touches: Touches,
}

impl Effects {
    #[inline]
    pub(crate) fn touch(&self) -> Touches {
        self.touches
    }

    #[inline]
    pub(crate) fn change<T>(&mut self, change: impl FnOnce(&mut Vec<Effect>) -> T) -> T {
        let result = change(&mut self.list);
        self.touches = self.list.iter().map(|effect| effect.definition.touches).collect();
        result
    }

    #[inline]
    pub(crate) fn change_each(&mut self, change: impl FnMut(&mut Effect)) {
        self.change(|list| list.iter_mut().for_each(change));
    }

    #[inline]
    pub(crate) fn push(&mut self, effect: Effect) {
        self.change(|list| list.push(effect));
    }

    #[inline]
    pub(crate) fn remove(&mut self, place: usize) -> Effect {
        self.change(|list| list.remove(place))
    }

    #[inline]
    pub(crate) fn clocks_mut(&mut self) -> impl Iterator<Item = &mut Clock> {
        self.list.iter_mut().filter_map(|effect| effect.until.as_mut())
    }

    /// Under another game's conditions, or to share nothing with the original.
    pub(crate) fn read_again(&mut self, game: &Game) -> Result<(), Invalid> {
        self.change(|list| {
            list.iter_mut().try_for_each(|effect| {
                effect.definition = EffectDefinition::read(&effect.definition.written, game)?;
                Ok(())
            })
        })
    }
}

impl Deref for Effects {
    type Target = [Effect];

    #[inline]
    fn deref(&self) -> &[Effect] {
        &self.list
    }
}

impl FromIterator<Effect> for Effects {
    fn from_iter<I: IntoIterator<Item = Effect>>(effects: I) -> Self {
        let mut all = Self::default();
        all.change(|list| list.extend(effects));
        all
    }
}

impl<'a> IntoIterator for &'a Effects {
    type Item = &'a Effect;
    type IntoIter = std::slice::Iter<'a, Effect>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.list.iter()
    }
}
