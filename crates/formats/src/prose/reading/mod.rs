//! Turns clauses into steps. A clause is either used here, or quoted in a note.

mod notes;
mod steps;

use rollwright_domain::actions::{EffectInput, StepInput};
use rollwright_domain::stats::DamageInput;

use super::clauses::{Meaning, Proviso, subject};
use super::saves::{Outcome, half};
use super::sentence::Sentence;
use super::tokens::{Text, at, find, mentions};

/// Well within what an action may have.
const MOST_STEPS: usize = 24;

/// A list of steps: the action's own, or an outcome of the save at this place among them.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Place {
    Top,
    Fail(usize),
    Pass(usize),
}

pub(super) struct Reading<'a> {
    name: &'a str,
    text: &'a Text,
    is_attack: bool,
    /// Dealt whatever any save says.
    damage: Vec<DamageInput>,
    pub steps: Vec<StepInput>,
    doubts: Vec<String>,
    /// The latest save.
    save: Option<usize>,
    /// Another roll has been named since, and these outcomes may be that one's.
    ambiguous: &'static [Outcome],
    /// As in "Failure:", which holds for several sentences.
    label: Option<Outcome>,
    /// The next save hangs on something that wasn't read.
    bars_save: bool,
    /// A sentence has gone unread, and the next may be about what it brought in.
    has_wandered: bool,
    used: usize,
}

/// What holds from a clause to the end of its sentence.
#[derive(Default)]
struct Mood {
    /// Nothing more is certain.
    hedged: bool,
    proviso: Option<Proviso>,
    /// The sentence is now about someone other than the target.
    strayed: bool,
    /// The effect that "while poisoned" refers to.
    host: Option<(Place, usize)>,
    /// The effect that the sentence gave last.
    latest: Option<(Place, usize)>,
    has_save: bool,
    /// It names a save, or one of its outcomes.
    has_outcome: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Used,
    /// It only links other clauses.
    Link,
    Quoted,
    /// A step uses it, but doesn't say all that it does.
    UsedAndQuoted,
}

impl<'a> Reading<'a> {
    pub fn new(name: &'a str, text: &'a Text, is_attack: bool) -> Self {
        let (damage, steps, doubts) = Default::default();
        Self {
            name,
            text,
            is_attack,
            damage,
            steps,
            doubts,
            save: None,
            ambiguous: &[],
            label: None,
            bars_save: false,
            has_wandered: false,
            used: 0,
        }
    }

    /// Reads the clauses from `first` on. `opens_hit` if its first damage is an attack's own.
    pub fn sentence(&mut self, sentence: &Sentence<'_>, first: usize, opens_hit: bool) {
        let outcomes = sentence.outcomes(self.label);
        let mut mood = Mood { hedged: std::mem::take(&mut self.bars_save), ..Mood::default() };
        let mut read: Vec<(Fate, Option<Place>)> = vec![(Fate::Link, None); first];
        let mut is_own = opens_hit;
        for (index, clause) in sentence.clauses.iter().enumerate().skip(first) {
            is_own &= matches!(
                clause.meaning,
                Meaning::Damage { has_verb: false, .. }
                    | Meaning::Join
                    | Meaning::Alternative
                    | Meaning::Aside
            );
            let place = self.place(outcomes[index]);
            mood.hedged |= self.used >= MOST_STEPS;
            let fate = self.clause(sentence, index, place, is_own, &mut mood);
            let fate = fate.unwrap_or_else(|| {
                mood.hedged = true;
                Fate::Quoted
            });
            self.used += usize::from(fate != Fate::Link && fate != Fate::Quoted);
            let is_sure = fate != Fate::Quoted || !matches!(clause.meaning, Meaning::Outcome { .. });
            read.push((fate, place.filter(|_| is_sure)));
        }
        let has = |fate| read.iter().any(|(other, _)| *other == fate);
        self.has_wandered |= mood.hedged && !has(Fate::Used) && !has(Fate::UsedAndQuoted);
        self.quote(sentence, &read);
    }

    /// The damage that no save changes, the steps, and the doubts.
    pub fn finish(mut self) -> (Vec<DamageInput>, Vec<StepInput>, Vec<String>) {
        let deals = |steps: &[StepInput]| steps.iter().any(|step| step.damage.is_some());
        let tokens = self.text.tokens();
        let says_half = find(&tokens, half).is_some() && !self.steps.iter().any(|step| step.half);
        if says_half && self.steps.iter().any(|step| deals(&step.fail) || deals(&step.pass)) {
            self.doubts.push(format!(
                "{} speaks of half damage in words that couldn't be read, so none was set",
                self.name
            ));
        }
        (self.damage, self.steps, self.doubts)
    }

    /// `None` if it can't be told.
    fn place(&self, outcome: Option<Outcome>) -> Option<Place> {
        match outcome {
            None => Some(Place::Top),
            Some(outcome) if self.ambiguous.contains(&outcome) => None,
            Some(Outcome::Fail) => self.save.map(Place::Fail),
            Some(Outcome::Pass) => self.save.map(Place::Pass),
            Some(Outcome::Either | Outcome::Other) => None,
        }
    }

    fn list(&mut self, place: Place) -> &mut Vec<StepInput> {
        match place {
            Place::Top => &mut self.steps,
            Place::Fail(save) => &mut self.steps[save].fail,
            Place::Pass(save) => &mut self.steps[save].pass,
        }
    }

    fn effect(&mut self, (place, index): (Place, usize)) -> Option<&mut EffectInput> {
        self.list(place).get_mut(index)?.effect.as_deref_mut()
    }

    fn add_effect(&mut self, place: Place, effect: EffectInput) -> (Place, usize) {
        let list = self.list(place);
        list.push(StepInput { effect: Some(Box::new(effect)), ..StepInput::default() });
        (place, list.len() - 1)
    }

    fn find_effect(&mut self, is_wanted: impl Fn(&EffectInput) -> bool) -> Option<(Place, usize)> {
        self.save.map(Place::Fail).into_iter().chain([Place::Top]).find_map(|place| {
            let is_it = |step: &StepInput| step.effect.as_deref().is_some_and(&is_wanted);
            Some((place, self.list(place).iter().rposition(is_it)?))
        })
    }

    /// `None` if it isn't understood, and may change the meaning of what follows.
    fn clause(
        &mut self,
        sentence: &Sentence<'_>,
        index: usize,
        place: Option<Place>,
        is_own: bool,
        mood: &mut Mood,
    ) -> Option<Fate> {
        let clause = &sentence.clauses[index];
        let previous = index.checked_sub(1).and_then(|before| sentence.meaning(before));
        let names_target = clause.tokens.iter().take(2).any(|word| word.is(&["target"]));
        mood.strayed &= !names_target;
        mood.strayed |= self.is_attack && mentions(clause.tokens, &["attacker"]);
        let is_certain = !mood.hedged
            && !mood.strayed
            && (previous != Some(&Meaning::Unread) || !self.is_attack && self.save.is_none());
        // After a save, a sentence that names no outcome may belong to either.
        let is_adrift =
            (self.has_wandered && !mood.has_outcome) || (place == Some(Place::Top) && self.save.is_some());
        let is_loose = is_adrift && mood.host.is_none() && !mentions(sentence.tokens, &["escape"]);
        let sure_place = place.filter(|_| is_certain && !is_loose);
        match &clause.meaning {
            Meaning::Join => Some(Fate::Link),
            Meaning::Or => {
                let leads_on =
                    matches!(previous, Some(Meaning::Save(_) | Meaning::Outcome { .. } | Meaning::Join));
                mood.hedged |= !leads_on
                    && sentence
                        .meaning(index + 1)
                        .is_some_and(|next| !matches!(next, Meaning::Unread | Meaning::Half));
                Some(Fate::Link)
            }
            Meaning::Save(throw) => {
                let is_later = sentence.qualifier(index).is_some_and(|next| {
                    matches!(next.meaning, Meaning::EachTurn(_))
                        || next.starts_with(&["at", "each", "every", "when", "whenever", "after"])
                });
                let is_rider = self.is_attack
                    && is_certain
                    && !is_later
                    && mood.host.is_none()
                    && place == Some(Place::Top);
                if is_rider || (!self.is_attack && self.save.is_none()) {
                    return Some(self.open_save(*throw, mood));
                }
                let has_own_failure = sentence.meaning(index + 1) == Some(&Meaning::Or);
                self.mention_other_roll(has_own_failure)
            }
            Meaning::Afterthought(_) => None,
            Meaning::SaveFollows => {
                self.bars_save = !is_certain;
                is_certain.then_some(Fate::Link)
            }
            Meaning::Outcome { outcome, is_label } => {
                self.label = is_label.then_some(*outcome).or(self.label.map(|_| *outcome));
                mood.has_outcome = true;
                place.map(|_| Fate::Link)
            }
            Meaning::Half => self.half(sentence, index, mood),
            Meaning::Repeat(edge, throw) => {
                let is_read = !mood.strayed && mood.proviso.is_none() && previous != Some(&Meaning::Unread);
                let fate = is_read.then(|| self.repeat(*edge, *throw)).flatten();
                self.mention_other_roll(false);
                mood.hedged = true;
                fate
            }
            Meaning::Damage { .. } if mood.proviso.is_some() => Some(Fate::Quoted),
            Meaning::Damage { part, .. } => {
                self.deal(part, sentence.timing(index, is_own), sure_place?, mood)
            }
            Meaning::Conditions(names) => self.conditions(names, sentence, index, sure_place?, mood),
            Meaning::Hindered(once) => {
                let effect = EffectInput {
                    name: self.name.into(),
                    once: *once,
                    disadvantage: vec!["attack".into()],
                    ..EffectInput::default()
                };
                mood.latest = Some(self.add_effect(sure_place.filter(|_| mood.host.is_none())?, effect));
                Some(Fate::Used)
            }
            Meaning::Lasts(lasts) => {
                self.timed(sentence, index, mood)?.lasts = Some(*lasts);
                Some(Fate::Used)
            }
            Meaning::Lingers(rest) => {
                let effect = self.timed(sentence, index, mood)?;
                (effect.lasting, effect.ends_on_rest) = (Some(true), *rest);
                Some(Fate::UsedAndQuoted)
            }
            Meaning::EachTurn(_) => {
                (!mood.hedged && matches!(previous, Some(Meaning::Damage { .. }))).then_some(Fate::Used)
            }
            Meaning::During(name) => {
                mood.host = Some(self.find_effect(|effect| confers(effect, name))?);
                Some(Fate::Link)
            }
            Meaning::If(Proviso::Always) => Some(Fate::Link),
            Meaning::If(Proviso::Other) => None,
            Meaning::If(proviso) => {
                mood.proviso = Some(*proviso);
                Some(Fate::Quoted)
            }
            Meaning::Alternative | Meaning::Aside => Some(Fate::Quoted),
            Meaning::Unread => {
                if mentions(clause.tokens, &["check", "save", "saving", "saves"])
                    && mentions(clause.tokens, &["dc", "repeat", "repeats", "re", "make", "makes"])
                {
                    return self.mention_other_roll(false);
                }
                let has_subject = clause.tokens[0].is_capital || clause.starts_with(&["the", "a", "an"]);
                let is_target = at(clause.tokens, subject).is_some()
                    || mentions(&clause.tokens[..clause.tokens.len().min(2)], &["target's"]);
                mood.strayed |= has_subject && !is_target;
                (!clause.hedges()).then_some(Fate::Quoted)
            }
        }
    }
}

fn confers(effect: &EffectInput, condition: &str) -> bool {
    effect.name == condition || effect.conditions.iter().any(|name| name == condition)
}
