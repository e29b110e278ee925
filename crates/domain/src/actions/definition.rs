//! An effect or a trait as the rules read it: the part that is the same for whoever bears it.

use std::sync::Arc;

use super::conferred;
use super::influence::{Influence, Quirks, Rolls, keywords};
use super::read::Reader;
use super::{
    Action, DamagePart, EachTurnInput, EffectInput, Lasts, Once, Only, SaveEndsInput, Step, Touches,
};
use crate::encounter::Edge;
use crate::game::Game;
use crate::keyword::Keyword;
use crate::modifiers::{Amount, Modifiers};
use crate::{Invalid, Ruleset, limits};

#[derive(Debug, Default)]
pub struct EffectDefinition {
    pub written: EffectInput,
    /// With what it takes from its conditions, if it has any.
    pub(crate) completed: Option<Box<EffectInput>>,
    pub name: String,
    pub keyword: Keyword,
    pub modifiers: Modifiers,
    pub initiative: i64,
    pub attackers_get: i64,
    pub each_turn: Option<EachTurn>,
    pub save_ends: Option<SaveEnds>,
    pub lasts: Option<Lasts>,
    pub once: Option<Once>,
    pub only: Option<Only>,
    pub concentration: bool,
    pub stacks: bool,
    pub lasting: bool,
    /// Its own name and those of the conditions that it lists, whether or not the game knows them.
    pub names: Vec<Keyword>,
    pub conditions: Vec<Arc<Self>>,
    /// What was written on it, without its conditions'.
    pub own_influence: Influence,
    pub influence: Influence,
    pub evasion: Option<Keyword>,
    /// A number, and the score whose modifier is added to it.
    pub base_defense: Option<(i64, Option<Keyword>)>,
    pub extra_damage: Vec<DamagePart>,
    pub mark_damage: Vec<DamagePart>,
    pub grants: Vec<Arc<Action>>,
    pub(crate) touches: Touches,
}

#[derive(Debug)]
pub struct EachTurn {
    pub edge: Edge,
    pub amount: Amount,
    pub heals: bool,
    pub damage_type: Option<Keyword>,
}

#[derive(Debug)]
pub struct SaveEnds {
    pub save: Keyword,
    pub dc: i64,
    pub edge: Edge,
    pub fail: Vec<Step>,
}

impl PartialEq for EffectDefinition {
    fn eq(&self, other: &Self) -> bool {
        self.written == other.written
    }
}

impl Eq for EffectDefinition {}

impl EffectDefinition {
    pub fn read(written: &EffectInput, game: &Game) -> Result<Arc<Self>, Invalid> {
        Self::read_within(written, &mut Reader::new(game, &written.name))
    }

    /// The steps of what it grants count towards those of the action that it is in.
    pub(super) fn read_within(
        as_written: &EffectInput,
        reader: &mut Reader<'_>,
    ) -> Result<Arc<Self>, Invalid> {
        let (name, game) = (limits::name("An effect's name", &as_written.name)?, reader.game);
        let (keyword, ruleset) = (Keyword::new(&name), game.ruleset);
        let mut names = keywords("A condition", &as_written.conditions)?;
        names.retain(|other| *other != keyword);
        names.insert(0, keyword.clone());
        let conditions: Vec<_> = names.iter().filter_map(|name| game.condition(name)).cloned().collect();
        let namesake = game.condition(&keyword).map(|condition| &**condition);
        let completed = (!conditions.is_empty())
            .then(|| Box::new(conferred::completed(as_written, namesake, &conditions)));
        let written = completed.as_deref().unwrap_or(as_written);
        let own_influence = Influence::read(written, ruleset)?;
        let mut influence = own_influence.clone();
        conditions.iter().for_each(|condition| influence.add(&condition.influence));
        let modifiers = Modifiers::parse(&written.modifiers.clone().unwrap_or_default(), ruleset)?;
        if let Some(turns) = written.lasts.and_then(|lasts| lasts.turns) {
            limits::amount("The number of turns", turns)?;
        }
        let short_name =
            |what, name: &String| Ok::<_, Invalid>(ruleset.short_name(&limits::name(what, name)?));
        let base_defense = written.base_defense.as_ref().map(|defense| {
            let score = defense.score.as_ref().map(|score| short_name("A score", score)).transpose()?;
            Ok::<_, Invalid>((limits::number("Defense", defense.base)?, score))
        });
        limits::at_most(written.grants.len(), limits::GRANTS, "An effect", "actions")?;
        let definition = Self {
            written: as_written.clone(),
            name,
            keyword,
            modifiers: conferred::modifiers(modifiers, &conditions, ruleset),
            initiative: limits::number("Initiative", written.initiative.unwrap_or(0))?,
            attackers_get: limits::number("What attackers get", written.attackers_get.unwrap_or(0))?,
            each_turn: written.each_turn.as_ref().map(|each| each.read(ruleset)).transpose()?,
            save_ends: written.save_ends.as_ref().map(|save| save.read(reader)).transpose()?,
            lasts: written.lasts,
            once: written.once,
            only: written.only,
            concentration: written.concentration == Some(true),
            stacks: written.stacks == Some(true),
            lasting: written.lasting == Some(true),
            names,
            conditions,
            own_influence,
            influence,
            evasion: written.evasion.as_ref().map(|save| short_name("A save", save)).transpose()?,
            base_defense: base_defense.transpose()?,
            extra_damage: DamagePart::of_step(&written.extra_damage, None, ruleset)?,
            mark_damage: DamagePart::of_step(&written.mark_damage, None, ruleset)?,
            grants: written.grants.iter().map(|action| reader.granted(action)).collect::<Result<_, _>>()?,
            completed,
            touches: Touches::empty(),
        };
        Ok(Arc::new(Self { touches: Touches::of(&definition), ..definition }))
    }

    /// As it was written, with what it takes from its conditions.
    #[inline]
    pub fn whole(&self) -> &EffectInput {
        self.completed.as_deref().unwrap_or(&self.written)
    }

    #[inline]
    pub fn incapacitates(&self) -> bool {
        self.influence.quirks.contains(Quirks::INCAPACITATES)
    }

    /// Whether it is nothing but a condition that its bearer can walk out of, as Prone is.
    #[inline]
    pub fn ends_by_moving(&self) -> bool {
        let has_own_end = self.concentration || self.lasts.is_some() || self.save_ends.is_some();
        !has_own_end
            && (self.written.ends_by_moving
                || matches!(&self.conditions[..], [only] if only.written.ends_by_moving))
    }

    /// Whether one would wish it on an enemy.
    pub fn is_harmful(&self) -> bool {
        let Influence { advantage, disadvantage, quirks, vulnerabilities, .. } = &self.influence;
        let Modifiers { attack, damage, defense, save, skill } = &self.modifiers;
        let is_penalty = |amount: &Amount| amount.to_string().starts_with('-');
        let helps = advantage.rolls.intersects(Rolls::ATTACK) || !self.grants.is_empty();
        let hinders = advantage.rolls.intersects(Rolls::ATTACKED)
            || !disadvantage.rolls.difference(Rolls::ATTACKED).is_empty()
            || !disadvantage.saves.is_empty()
            || !quirks.difference(Quirks::DOUBLES_DICE).is_empty()
            || !vulnerabilities.listed.is_empty()
            || !self.mark_damage.is_empty()
            || !self.conditions.is_empty()
            || self.attackers_get > 0
            || self.written.ends_in_death
            || self.each_turn.as_ref().is_some_and(|each| !each.heals)
            || *defense < 0
            || [attack, damage, save, skill].into_iter().flatten().any(is_penalty);
        hinders && !(helps && self.mark_damage.is_empty() && self.save_ends.is_none())
    }
}

impl EachTurnInput {
    fn read(&self, ruleset: Ruleset) -> Result<EachTurn, Invalid> {
        let ((Some(amount), None) | (None, Some(amount))) = (&self.damage, &self.heal) else {
            return Err(Invalid::new("eachTurn needs either damage or heal."));
        };
        let amount = Amount::parse("Amount", amount, ruleset)?;
        if let Amount::Number(number) = amount {
            limits::amount("The amount each turn", number)?;
        }
        let damage_type = DamagePart::parse_type(self.damage_type.as_deref())?;
        Ok(EachTurn { edge: self.edge, amount, heals: self.heal.is_some(), damage_type })
    }
}

impl SaveEndsInput {
    fn read(&self, reader: &mut Reader<'_>) -> Result<SaveEnds, Invalid> {
        let (ruleset, fail) = (reader.game.ruleset, reader.steps(&self.fail)?);
        let befalls = |step: &Step| {
            matches!(step, Step::Damage(_) | Step::Effect(_) | Step::End(_) | Step::Status(_) | Step::Note(_))
        };
        if !fail.iter().all(befalls) {
            return Err(Invalid::new(
                "Failing the save that ends an effect can have only damage, effect, end, status and note steps.",
            ));
        }
        let dc = self.dc.ok_or_else(|| Invalid::new("The save that ends an effect needs a DC."))?;
        Ok(SaveEnds {
            save: ruleset.short_name(&limits::name("The save's name", &self.save)?),
            dc: limits::number("Difficulty", dc)?,
            edge: self.edge.unwrap_or(Edge::End),
            fail,
        })
    }
}
