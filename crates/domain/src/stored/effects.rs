//! An effect on a combatant. Format 3 keeps it as it was written; formats 1 and 2 kept its parsed numbers.

use serde::{Deserialize, Serialize};

use super::actions::{NumberOrDice, WrittenEachTurn, WrittenEffect, WrittenModifiers};
use super::combatant::{Amount, Edge, Modifiers};
use super::frozen::frozen;
use super::{Frozen, HoldsIds, NewIds, is_default};
use crate::actions::{EffectDefinition, EffectInput};
use crate::ids::{EffectId, SeatId};
use crate::{Invalid, encounter as live};

#[serde_with::skip_serializing_none]
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase", try_from = "AnyEffect")]
pub struct Effect {
    id: EffectId,
    effect: WrittenEffect,
    source: Option<u32>,
    added_by: Option<SeatId>,
    until: Option<Clock>,
    concentrator: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    magic: bool,
    #[serde(skip_serializing_if = "is_default")]
    carried: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct AnyEffect {
    nature: Option<NatureV2>,
    id: Option<EffectId>,
    effect: Option<WrittenEffect>,
    source: Option<u32>,
    added_by: Option<SeatId>,
    until: Option<Clock>,
    concentrator: Option<u32>,
    #[serde(default)]
    magic: bool,
    #[serde(default)]
    carried: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct NatureV2 {
    id: EffectId,
    name: String,
    modifiers: Modifiers,
    each_turn: Option<EachTurnV2>,
    source: Option<u32>,
    added_by: Option<SeatId>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct EachTurnV2 {
    edge: Edge,
    amount: Amount,
    heals: bool,
    damage_type: Option<String>,
}

frozen! {
    #[serde(rename_all = "camelCase")]
    struct Clock for live::Clock {
        key: u32,
        edge: Edge,
        turns_left: u32,
    }
}

impl From<Amount> for NumberOrDice {
    fn from(amount: Amount) -> Self {
        match amount {
            Amount::Number(number) => Self::Number(number),
            Amount::Dice { dice, .. } => Self::Dice(dice),
        }
    }
}

impl TryFrom<AnyEffect> for Effect {
    type Error = &'static str;

    fn try_from(any: AnyEffect) -> Result<Self, Self::Error> {
        let AnyEffect { until, concentrator, magic, carried, .. } = any;
        let Some(NatureV2 { id, name, modifiers, each_turn, source, added_by }) = any.nature else {
            let (id, effect) = any.id.zip(any.effect).ok_or("an effect is missing its id or what it does")?;
            return Ok(Self {
                id,
                effect,
                source: any.source,
                added_by: any.added_by,
                until,
                concentrator,
                magic,
                carried,
            });
        };
        let Modifiers { attack, damage, defense, save, skill } = modifiers;
        let [attack, damage, save, skill] =
            [attack, damage, save, skill].map(|amount| amount.map(Into::into));
        let each_turn = each_turn.map(|EachTurnV2 { edge, amount, heals, damage_type }| {
            let (damage, heal) =
                if heals { (None, Some(amount.into())) } else { (Some(amount.into()), None) };
            WrittenEachTurn { edge, damage, heal, damage_type }
        });
        let modifiers = Some(WrittenModifiers { attack, damage, defense: Some(defense.into()), save, skill });
        // Nothing outlasted a fight then, not even Exhaustion.
        let effect =
            WrittenEffect { name, modifiers, each_turn, lasting: Some(false), ..WrittenEffect::default() };
        Ok(Self { id, effect, source, added_by, until, concentrator, magic, carried })
    }
}

impl HoldsIds for Effect {
    fn take_new_ids(&mut self, ids: &mut NewIds<'_>) {
        self.added_by.take_new_ids(ids);
    }
}

/// What it does depends on the game, so its definition is read only when its bearer gets a stat block.
impl Frozen<live::Effects> for Vec<Effect> {
    fn freeze(live: &live::Effects) -> Self {
        live.iter().map(Effect::freeze).collect()
    }

    fn thaw(self) -> Result<live::Effects, Invalid> {
        self.into_iter().map(Effect::thaw).collect()
    }
}

impl Frozen<live::Effect> for Effect {
    fn freeze(live: &live::Effect) -> Self {
        let live::Effect { id, definition, source, added_by, until, concentrator, magic, carried, is_due: _ } =
            live;
        Self {
            id: id.clone(),
            effect: Frozen::freeze(&definition.written),
            source: Frozen::freeze(source),
            added_by: added_by.clone(),
            until: Frozen::freeze(until),
            concentrator: Frozen::freeze(concentrator),
            magic: *magic,
            carried: *carried,
        }
    }

    fn thaw(self) -> Result<live::Effect, Invalid> {
        let written: EffectInput = self.effect.thaw()?;
        Ok(live::Effect {
            id: self.id,
            definition: EffectDefinition { written, ..EffectDefinition::default() }.into(),
            source: self.source.thaw()?,
            added_by: self.added_by,
            until: self.until.thaw()?,
            concentrator: self.concentrator.thaw()?,
            magic: self.magic,
            carried: self.carried,
            is_due: false,
        })
    }
}
