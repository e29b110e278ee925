//! How effects begin and end.

use std::sync::Arc;

use super::Fight;
use super::deed::Deed;
use crate::actions::{EffectDefinition, Fate, Once, Only, Touches};
use crate::encounter::script::Path;
use crate::encounter::stage::Stage;
use crate::encounter::{Edge, Effect, Event, Key, Sight};
use crate::keyword::Keyword;
use crate::{Refusal, limits};

impl<S: Stage> Fight<'_, S> {
    /// An action's effect. It passes over one who is immune, or out of the fight.
    pub(super) fn afflict(
        &mut self,
        deed: &Deed<'_>,
        definition: &Arc<EffectDefinition>,
        index: usize,
        path: Path,
    ) -> Result<(), Refusal> {
        let all = &self.encounter.combatants;
        let (bearer, user) = (&all[index], deed.user.map(|user| &all[user]));
        if bearer.is_skipped() || (!S::IS_PLAYED && bearer.effects.len() == limits::EFFECTS) {
            return Ok(());
        }
        if let Some(name) = bearer.immunity_to(definition) {
            self.tell(index, |who, _| Event::Immune { who, name: name.clone() });
            return Ok(());
        }
        let effect = Effect {
            added_by: user.filter(|_| S::IS_PLAYED).and_then(|user| user.player().cloned()),
            magic: deed.magic,
            ..Effect::new(
                self.stage.effect_id(path),
                definition.clone(),
                bearer.key,
                user.map(|user| user.key),
            )
        };
        self.lay(index, effect, None)?;
        self.check_concentration(index);
        deed.user
            .filter(|_| definition.concentration)
            .into_iter()
            .for_each(|user| self.check_concentration(user));
        Ok(())
    }

    /// For a bearer that isn't immune.
    pub fn lay(&mut self, index: usize, effect: Effect, attacker: Option<Sight>) -> Result<(), Refusal> {
        let (effects, new) = (&mut self.combatant(index).effects, &effect.definition);
        effects.change(|effects| effects.retain(|old| new.stacks || old.definition.keyword != new.keyword));
        limits::at_most(effects.len() + 1, limits::EFFECTS, "A combatant", "effects")?;
        let is_fatal = new.conditions.iter().chain([new]).any(|condition| {
            let earlier =
                || effects.iter().filter(|old| old.definition.names.contains(&condition.keyword)).count();
            condition.written.fatal_at.is_some_and(|fatal| earlier() + 1 >= fatal)
        });
        self.tell(index, |who, _| Event::EffectAdded { who, effect: (&effect).into(), attacker });
        self.stage.note_effect(&effect);
        self.combatant(index).effects.push(effect);
        if is_fatal {
            self.meet_fate(index, Fate::Dead);
        }
        Ok(())
    }

    /// Removes what has this name or confers this condition: of what stacks, only one.
    pub(super) fn lift(&mut self, index: usize, name: &Keyword) {
        while let Some(place) =
            self.combatant(index).effects.iter().rposition(|effect| effect.definition.names.contains(name))
        {
            let effect = self.combatant(index).effects.remove(place);
            self.tell(index, |who, _| Event::EffectRemoved { who, effect: (&effect).into() });
            if effect.definition.stacks {
                break;
            }
        }
    }

    /// What a combatant does by itself at the table, and a forecast has to do for it.
    pub fn stand_up(&mut self, index: usize) {
        let is_left = |effect: &Effect| effect.until.is_none() && effect.definition.ends_by_moving();
        while let Some(place) = self.combatant(index).effects.iter().position(is_left) {
            self.expire(index, place);
        }
    }

    /// Ends what was good for one such roll.
    #[inline(always)]
    pub(super) fn use_up(&mut self, index: usize, once: Once, covers: impl Fn(Only) -> bool) {
        if self.combatant(index).effects.touch().contains(Touches::USED_ONCE) {
            self.expire_used(index, once, covers);
        }
    }

    #[inline(never)]
    fn expire_used(&mut self, index: usize, once: Once, covers: impl Fn(Only) -> bool) {
        let is_used = |effect: &Effect| {
            effect.definition.once == Some(once) && effect.definition.only.is_none_or(&covers)
        };
        while let Some(place) = self.combatant(index).effects.iter().position(is_used) {
            self.expire(index, place);
        }
    }

    /// Counts a turn's start, and ends the effects that were waiting for this edge of it.
    #[inline(always)]
    pub fn pass_edge(&mut self, key: Key, edge: Edge) {
        if self.stage.may_time_effects(key) {
            self.count_down(key, edge);
        }
    }

    #[inline(never)]
    fn count_down(&mut self, key: Key, edge: Edge) {
        let mut any_is_over = false;
        let clocks = self.encounter.combatants.iter_mut().flat_map(|bearer| bearer.effects.clocks_mut());
        for clock in clocks.filter(|clock| clock.key == key) {
            clock.turns_left = clock.turns_left.saturating_sub(u32::from(edge == Edge::Start));
            any_is_over |= clock.is_over(key, edge);
        }
        if any_is_over {
            self.run_out(|effect| effect.until.is_some_and(|clock| clock.is_over(key, edge)));
        }
    }

    #[inline(never)]
    fn run_out(&mut self, is_over: impl Fn(&Effect) -> bool) {
        for index in 0..self.encounter.combatants.len() {
            let kills = |effect: &Effect| effect.definition.whole().ends_in_death && is_over(effect);
            if self.combatant(index).effects.iter().any(kills) {
                self.meet_fate(index, Fate::Dead);
            }
        }
        self.end_effects(is_over);
    }

    pub fn end_effects(&mut self, is_over: impl Fn(&Effect) -> bool) {
        for index in 0..self.encounter.combatants.len() {
            while let Some(place) = self.combatant(index).effects.iter().position(&is_over) {
                self.expire(index, place);
            }
        }
    }

    pub(super) fn expire(&mut self, index: usize, place: usize) {
        let effect = self.combatant(index).effects.remove(place);
        self.tell(index, |who, _| Event::EffectExpired { who, effect: (&effect).into() });
    }
}
