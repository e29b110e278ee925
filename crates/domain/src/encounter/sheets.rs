//! Keeps a combatant and its character's sheet in step.

use std::collections::HashMap;
use std::sync::Arc;

use super::commands::{Command, RemoveEffect, SetHp, SetResource, SetStatus, SetWoundLevel};
use super::recorder::Recorder;
use super::rules::Fight;
use super::stage::Stage;
use super::{Combatant, Effect, Encounter, Phase, Status};
use crate::actions::{EffectDefinition, Refill};
use crate::campaign::Setup;
use crate::carryover::{CarriedEffect, Carryover};
use crate::character::{Character, CharacterChange};
use crate::ids::{CharacterId, SeatId};
use crate::limits;

/// A combatant's character, as its sheet was last seen. Only what changes there afterwards reaches the
/// combatant, so that the GM's own edits to it stay.
#[derive(Debug, Clone, PartialEq)]
pub struct SeenSheet {
    pub character: CharacterId,
    pub player: Option<SeatId>,
    pub(crate) name: String,
    pub(crate) stat_block: String,
}

impl SeenSheet {
    pub(super) fn to(character: &Character) -> Arc<Self> {
        let Character { id, player, name, stats, .. } = character;
        Arc::new(Self {
            character: id.clone(),
            player: player.clone(),
            name: name.clone(),
            stat_block: stats.id.clone(),
        })
    }
}

impl Combatant {
    /// One that comes in at 0 is no longer dying.
    pub(super) fn take_carryover(&mut self, carryover: &Carryover) {
        for (ability, spent) in self.stats.abilities().iter().zip(&mut self.spent) {
            if let Some(uses) = ability.per_day {
                *spent = carryover.spent.get(&ability.name).map_or(0, |spent| (*spent).min(uses as u32));
            }
        }
        for (resource, spent) in self.stats.resources.iter().zip(&mut self.resources_spent) {
            *spent = carryover
                .resources
                .get(resource.keyword.as_str())
                .map_or(0, |spent| resource.max.min(*spent));
        }
        self.temp_hp = carryover.temp_hp.unwrap_or(self.temp_hp);
        self.take_effects(&carryover.effects);
        let is_rewounded = self.lasting_wound_level() != carryover.wound_level;
        self.wound_level = if is_rewounded { carryover.wound_level } else { self.wound_level };
        let hp = carryover.hp.zip(self.hit_points().and(self.stats.max_hp())).map(|(hp, max)| hp.min(max));
        let is_stale = hp.is_some_and(|hp| hp != self.hp || (hp == 0 && self.status == Status::Up));
        self.hp = hp.unwrap_or(self.hp);
        self.status = match self.status_at_zero() {
            _ if carryover.dead => Status::Dead,
            _ if self.has_wound_levels() && (is_rewounded || self.status == Status::Dead) => {
                self.status_by_wounds()
            }
            _ if !is_stale && self.status != Status::Dead => self.status,
            _ if hp != Some(0) => Status::Up,
            Status::Dying => Status::Stable,
            fallen => fallen,
        };
    }

    /// What an edit of its sheet amounts to, while a fight holds what it carries.
    pub fn commands_for(&self, change: &CharacterChange) -> Vec<Command> {
        let id = || self.id.clone();
        let set_hp = |hp| Command::SetHp(SetHp { combatant_id: id(), hp });
        let mut commands = Vec::new();
        commands.extend(change.hp.filter(|hp| self.hit_points().is_some_and(|now| now != *hp)).map(set_hp));
        if let Some(dead) = change.dead.filter(|dead| *dead != (self.status == Status::Dead)) {
            let status = if dead { Status::Dead } else { Status::Up };
            let hp = change.hp.or(self.hit_points()).map(|hp| if dead { 0 } else { hp.max(1) });
            commands = hp.map(set_hp).into_iter().collect();
            commands.push(Command::SetStatus(SetStatus { combatant_id: id(), status }));
        }
        commands.extend(change.wound_level.clone().map(|level| {
            Command::SetWoundLevel(SetWoundLevel { combatant_id: id(), wound_level: Some(level) })
        }));
        commands.extend(change.resources.iter().map(|(resource, left)| {
            Command::SetResource(SetResource { combatant_id: id(), resource: resource.clone(), left: *left })
        }));
        let ended =
            change.end_effect.clone().filter(|ended| self.effects.iter().any(|effect| effect.id == *ended));
        commands.extend(
            ended.map(|effect_id| Command::RemoveEffect(RemoveEffect { combatant_id: id(), effect_id })),
        );
        commands
    }

    fn take_effects(&mut self, carried: &[CarriedEffect]) {
        let stays = |effect: &Effect| {
            !effect.carried
                || carried
                    .iter()
                    .any(|other| other.id == effect.id && other.effect == effect.definition.written)
        };
        self.effects.change(|effects| effects.retain(stays));
        for CarriedEffect { id, effect, source } in carried {
            if self.effects.len() < limits::EFFECTS
                && self.effects.iter().all(|own| own.id != *id)
                && let Ok(definition) = EffectDefinition::read(effect, &self.stats.game)
            {
                let mut effect =
                    Effect { carried: true, ..Effect::new(id.clone(), definition, self.key, None) };
                effect.concentrator = effect.concentrator.filter(|_| source.is_none());
                self.effects.push(effect);
            }
        }
    }
}

impl Encounter {
    /// Takes in what has changed outside: sheets, owners, spells and the set of stances.
    pub fn refresh(&mut self, setup: &Setup, characters: &[Character]) {
        if self.phase == Phase::Ended {
            return;
        }
        // Nothing is rolled here, and nobody is told: the sheet's own change is the news.
        let mut no_dice = || 0;
        let mut fight =
            Fight { encounter: self, setup, stage: &mut Recorder::new(&mut no_dice, None, false) };
        for index in 0..fight.encounter.combatants.len() {
            fight.refresh(index, characters);
        }
        fight.renew_spells();
        self.find_carried_sources(characters);
    }

    /// Ties each carried effect to the one who concentrates on it, once they are here.
    pub(super) fn find_carried_sources(&mut self, characters: &[Character]) {
        for (bearer, carried) in characters
            .iter()
            .flat_map(|sheet| sheet.carryover.effects.iter().map(move |effect| (sheet, effect)))
        {
            let holder =
                carried.source.as_ref().and_then(|source| self.playing(source)).map(|holder| holder.key);
            let bearer =
                self.combatants.iter_mut().find(|combatant| combatant.character_id() == Some(&bearer.id));
            let Some(bearer) = bearer.filter(|_| holder.is_some()) else { continue };
            bearer.effects.change_each(|effect| {
                if effect.id == carried.id && effect.concentrator.is_none() {
                    (effect.source, effect.concentrator) = (holder, holder);
                }
            });
        }
    }

    /// What a combatant leaves on its sheet.
    pub(super) fn carryover_of(&self, combatant: &Combatant) -> Carryover {
        let abilities = combatant.stats.abilities().iter().zip(&combatant.spent);
        let daily = abilities.filter(|(ability, spent)| ability.per_day.is_some() && **spent > 0);
        let resources = combatant.stats.resources.iter().zip(&combatant.resources_spent);
        let resources =
            resources.filter(|(resource, spent)| resource.refill >= Refill::ShortRest && **spent > 0);
        let carried = |effect: &Effect| CarriedEffect {
            id: effect.id.clone(),
            effect: effect.definition.written.clone(),
            source: effect.concentrator.and_then(|key| self.by_key(key)?.character_id().cloned()),
        };
        Carryover {
            hp: combatant.hit_points(),
            temp_hp: Some(combatant.temp_hp),
            spent: daily.map(|(ability, spent)| (ability.name.clone(), *spent)).collect(),
            resources: resources.map(|(resource, spent)| (resource.keyword.to_string(), *spent)).collect(),
            effects: combatant.effects.iter().filter(|effect| effect.carried).map(carried).collect(),
            dead: combatant.status == Status::Dead,
            wound_level: combatant.lasting_wound_level(),
            resting: false,
        }
    }

    /// The sheets of characters whose carryover here differs from theirs, brought up to date.
    pub fn changed_sheets(&self, characters: &[Character]) -> Vec<Character> {
        let changed = |character: &Character| {
            let mut carryover = self.carryover_of(self.playing(&character.id)?);
            carryover.temp_hp =
                carryover.temp_hp.filter(|temp_hp| *temp_hp > 0 || character.carryover.temp_hp.is_some());
            for effect in carryover.effects.iter_mut().filter(|effect| effect.source.is_none()) {
                // Whoever concentrates on it may be somewhere else.
                effect.source = character
                    .carryover
                    .effects
                    .iter()
                    .find(|old| old.id == effect.id)
                    .and_then(|old| old.source.clone());
            }
            carryover.hp = character
                .stats
                .max_hp()
                .map(|max| carryover.hp.or(character.carryover.hp).unwrap_or(max).min(max));
            (carryover != character.carryover).then(|| Character { carryover, ..character.clone() })
        };
        characters.iter().filter_map(changed).collect()
    }
}

impl<S: Stage> Fight<'_, S> {
    /// Copies go on sharing one stat block. One that the campaign's spells no longer fit keeps those that it had.
    fn renew_spells(&mut self) {
        let mut renewed = HashMap::new();
        for index in 0..self.encounter.combatants.len() {
            let old = &self.encounter.combatants[index].stats;
            if old.written.spellcasting.is_none() {
                continue;
            }
            let renew = || self.setup.with_spells_renewed(old).ok().flatten();
            if let Some(new) = renewed.entry(old.id.clone()).or_insert_with(renew).clone() {
                self.encounter.last_call = None;
                self.replace_stats(index, new);
            }
        }
    }

    fn refresh(&mut self, index: usize, characters: &[Character]) {
        let combatant = &mut self.encounter.combatants[index];
        combatant.stance = self.setup.stances.get_or_default(&combatant.stance).id.clone();
        let Some(seen) = combatant.seen_sheet.take() else { return };
        let Some(character) = characters.iter().find(|character| character.id == seen.character) else {
            return;
        };
        let now = combatant.seen_sheet.insert(SeenSheet::to(character));
        if *now != seen {
            // Overruling would bring back the combatant as it was before this change.
            self.encounter.last_call = None;
        }
        if seen.name != character.name {
            combatant.name = character.name.as_str().into();
        }
        if seen.stat_block != character.stats.id {
            self.replace_stats(index, character.stats.clone());
        }
        if !self.encounter.phase.is_under_way() {
            self.encounter.combatants[index].take_carryover(&character.carryover);
        }
    }
}
