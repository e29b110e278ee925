//! What effects and traits do at an edge of their bearer's turn.

use std::sync::Arc;

use super::Fight;
use super::deed::{Deed, Done, Mark};
use super::hit_points::Harm;
use crate::Refusal;
use crate::actions::{EffectDefinition, Touches};
use crate::encounter::bearing::SaveKind;
use crate::encounter::script::Path;
use crate::encounter::stage::{Purpose, Stage};
use crate::encounter::{Cause, Edge, Effect, Encounter, Event, Sight};
use crate::modifiers::Amount;

impl Encounter {
    /// How much players may know of the DC that ends an effect.
    pub(crate) fn dc_sight(&self, effect: &Effect) -> Sight {
        let source = effect.source.and_then(|key| self.by_key(key)).map(|source| source.sight());
        // The GM's own DC is likely to be out of a foe's stat block.
        if effect.added_by.is_some() { Sight::Open } else { source.unwrap_or(Sight::Veiled) }
    }
}

impl<S: Stage> Fight<'_, S> {
    /// Poison, bleeding and regeneration, and then the saves that end effects.
    #[inline(always)]
    pub fn apply_each_turn(&mut self, index: usize, edge: Edge) -> Result<(), Refusal> {
        let may_be_due = self.encounter.combatants[index].may_touch(Touches::TURN_EDGES);
        if may_be_due { self.work_through(index, edge) } else { Ok(()) }
    }

    #[inline(never)]
    fn work_through(&mut self, index: usize, edge: Edge) -> Result<(), Refusal> {
        let acts =
            |effect: &EffectDefinition| effect.each_turn.as_ref().is_some_and(|each| each.edge == edge);
        for place in 0..self.encounter.combatants[index].stats.traits.len() {
            let bearer = &self.encounter.combatants[index];
            let own_trait = &bearer.stats.traits[place];
            if acts(own_trait) && bearer.has_on(own_trait) && !bearer.is_skipped() {
                self.hurt_or_heal(index, &own_trait.clone(), bearer.sight())?;
            }
        }
        self.for_each_due(index, acts, |fight, place| {
            let definition = fight.combatant(index).effects[place].definition.clone();
            fight.hurt_or_heal(index, &definition, Sight::Open)
        })?;
        let can_end =
            |effect: &EffectDefinition| effect.save_ends.as_ref().is_some_and(|ends| ends.edge == edge);
        self.for_each_due(index, can_end, |fight, place| fight.save_to_end(index, place))
    }

    /// Damage can break concentration and so end other effects, which is why places aren't simply counted off.
    fn for_each_due(
        &mut self,
        index: usize,
        is_due: impl Fn(&EffectDefinition) -> bool,
        mut apply: impl FnMut(&mut Self, usize) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        self.combatant(index).effects.change_each(|effect| effect.is_due = is_due(&effect.definition));
        while let Some(place) = self.combatant(index).effects.iter().position(|effect| effect.is_due) {
            self.combatant(index).effects.change(|effects| effects[place].is_due = false);
            if !self.combatant(index).is_skipped() {
                apply(self, place)?;
            }
        }
        Ok(())
    }

    fn save_to_end(&mut self, index: usize, place: usize) -> Result<(), Refusal> {
        let effect = &self.encounter.combatants[index].effects[place];
        let (definition, magic, sight) =
            (effect.definition.clone(), effect.magic, self.encounter.dc_sight(effect));
        let source = effect.source.and_then(|key| self.encounter.index_of_key(key));
        let Some(ends) = &definition.save_ends else { return Ok(()) };
        let kind = SaveKind { save: &ends.save, against: &definition.names, magic, is_by_level: false };
        if self.make_save(
            &Deed { sight, is_repeated_save: true, ..Deed::by(None) },
            index,
            kind,
            ends.dc,
            Path::default(),
        )? {
            // The save may itself have used up other effects, and so moved this one.
            let effects = &self.encounter.combatants[index].effects;
            let now = effects
                .iter()
                .take(place + 1)
                .rposition(|effect| Arc::ptr_eq(&effect.definition, &definition));
            now.into_iter().for_each(|place| self.expire(index, place));
            return Ok(());
        }
        let (deed, path) = (Deed { sight, magic, ..Deed::by(source) }, Path::default());
        let outcome = self.run(&deed, &Done::default(), &ends.fail, &[Mark::new(index, 0, path)], path);
        self.unless_faulty(index, outcome, || Cause { name: definition.name.clone(), sight: Sight::Open })
            .map(drop)
    }

    /// Refusing the command for an effect's fault would keep the turn from ever passing, so it is told instead.
    fn unless_faulty<T>(
        &mut self,
        index: usize,
        outcome: Result<T, Refusal>,
        effect: impl Fn() -> Cause,
    ) -> Result<Option<T>, Refusal> {
        match outcome {
            Err(Refusal::Invalid(invalid)) if !invalid.is_about_faces() => {
                let fault = invalid
                    .dice
                    .map_or("The turn has too many dice or effects.".into(), |error| error.cause().into());
                self.tell(index, |who, _| Event::EffectSkipped { who, effect: effect(), fault });
                Ok(None)
            }
            outcome => outcome.map(Some),
        }
    }

    /// `sight` is how much players may know of the effect's name.
    fn hurt_or_heal(&mut self, index: usize, effect: &EffectDefinition, sight: Sight) -> Result<(), Refusal> {
        let (bearer, name) = (&self.encounter.combatants[index], effect.name.as_str());
        let Some(each) = &effect.each_turn else { return Ok(()) };
        let cause = || Cause { name: name.to_owned(), sight };
        let amount = match &each.amount {
            Amount::Number(number) => *number,
            Amount::Dice(dice, _) => {
                let rolled = self.stage.total(dice, Purpose::of(bearer, "Effect", name));
                let Some(rolled) = self.unless_faulty(index, rolled, cause)? else { return Ok(()) };
                rolled
            }
        };
        let (amount, cause) = (amount.max(0), S::IS_PLAYED.then(cause));
        if each.heals {
            self.heal(index, amount, cause);
            return Ok(());
        }
        let taken = self.encounter.combatants[index].damage_taken(amount, each.damage_type.as_ref());
        self.harm(index, Harm { cause, ..Harm::of(taken) })
    }
}
