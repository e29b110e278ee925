//! Writes the step for a save, damage, a condition or a duration, once its clause is trusted.

use rollwright_domain::actions::{EachTurnInput, EffectInput, SaveEndsInput, StepInput};
use rollwright_domain::encounter::Edge;
use rollwright_domain::limits;
use rollwright_domain::modifiers::NumberOrDice;

use super::{Fate, Mood, Place, Reading, confers};
use crate::prose::clauses::{Clause, Meaning, Proviso};
use crate::prose::damage::Part;
use crate::prose::saves::{Outcome, Throw};
use crate::prose::sentence::{Sentence, Timing};

impl Reading<'_> {
    pub(super) fn open_save(&mut self, Throw { save, dc }: Throw, mood: &mut Mood) -> Fate {
        (self.save, self.ambiguous, self.label) = (Some(self.steps.len()), &[], None);
        self.steps.push(StepInput { save: Some(save.into()), dc: Some(dc), ..StepInput::default() });
        *mood = Mood { has_save: true, has_outcome: true, ..Mood::default() };
        Fate::Used
    }

    pub(super) fn mention_other_roll(&mut self, has_own_failure: bool) -> Option<Fate> {
        let is_first = self.ambiguous.is_empty();
        self.ambiguous =
            if has_own_failure && is_first { &[Outcome::Fail] } else { &[Outcome::Fail, Outcome::Pass] };
        None
    }

    pub(super) fn half(&mut self, sentence: &Sentence<'_>, index: usize, mood: &Mood) -> Option<Fate> {
        let is_pass =
            |clause: &Clause<'_>| matches!(clause.meaning, Meaning::Outcome { outcome: Outcome::Pass, .. });
        let is_implied = mood.has_save && sentence.meaning(index.saturating_sub(1)) == Some(&Meaning::Or);
        let is_on_pass =
            is_implied || self.label == Some(Outcome::Pass) || sentence.clauses.iter().any(is_pass);
        let is_labelled = self.label == Some(Outcome::Pass) && index <= 1;
        let save =
            self.save.filter(|_| is_on_pass && (is_labelled || !self.ambiguous.contains(&Outcome::Pass)))?;
        self.steps[save].half = self.steps[save].fail.iter().any(|step| step.damage.is_some());
        self.steps[save].half.then_some(Fate::Used)
    }

    pub(super) fn repeat(&mut self, edge: Edge, throw: Option<Throw>) -> Option<Fate> {
        let first = self.save.filter(|_| self.ambiguous.is_empty()).map(|save| &self.steps[save]);
        let (save, dc) = match throw {
            Some(Throw { save, dc }) => (save.to_owned(), Some(dc)),
            None => (first?.save.clone()?, first?.dc),
        };
        let failure = self.save.map(Place::Fail);
        let given = self
            .find_effect(|effect| effect.name != "Prone")
            .filter(|(place, _)| throw.is_some() || Some(*place) == failure);
        // What it ends is in a note, so an effect named after the action stands for it.
        let place = given.or_else(|| {
            Some(self.add_effect(failure?, EffectInput { name: self.name.into(), ..EffectInput::default() }))
        })?;
        let ends = &mut self.effect(place)?.save_ends;
        ends.is_none()
            .then(|| *ends = Some(SaveEndsInput { save, dc, edge: Some(edge), fail: Vec::new() }))
            .map(|()| Fate::Used)
    }

    pub(super) fn deal(
        &mut self,
        part: &Part,
        timing: Timing,
        place: Place,
        mood: &mut Mood,
    ) -> Option<Fate> {
        match timing {
            Timing::Now if mood.host.is_none() => {
                let parts = if place == Place::Top {
                    &mut self.damage
                } else {
                    let list = self.list(place);
                    let at = list.iter().position(|step| step.damage.is_some()).unwrap_or_else(|| {
                        list.push(StepInput::default());
                        list.len() - 1
                    });
                    list[at].damage.get_or_insert_default()
                };
                (parts.len() < limits::DAMAGE_PARTS).then(|| parts.push(part.input()))?;
            }
            Timing::EachTurn(edge) => {
                let given = mood
                    .host
                    .or(mood.latest)
                    .filter(|at| self.effect(*at).is_some_and(|effect| effect.name != "Prone"));
                let at = given.unwrap_or_else(|| {
                    self.add_effect(place, EffectInput { name: self.name.into(), ..EffectInput::default() })
                });
                let (damage, damage_type) =
                    (Some(NumberOrDice::Dice(part.amount.roll.clone())), part.damage_type.clone());
                let each_turn = &mut self.effect(at)?.each_turn;
                each_turn
                    .is_none()
                    .then(|| *each_turn = Some(EachTurnInput { edge, damage, heal: None, damage_type }))?;
                mood.latest = Some(at);
            }
            _ => return None,
        }
        if let Some(printed) = part.amount.misprint {
            let roll = &part.amount.roll;
            self.doubts.push(format!(
                "{} prints {printed} for {roll}, which isn't its average; the dice were used",
                self.name
            ));
        }
        Some(if part.is_choice || part.amount.misprint.is_some() { Fate::UsedAndQuoted } else { Fate::Used })
    }

    pub(super) fn conditions(
        &mut self,
        names: &[&str],
        sentence: &Sentence<'_>,
        index: usize,
        place: Place,
        mood: &mut Mood,
    ) -> Option<Fate> {
        let next = sentence.qualifier(index);
        let host = match next.map(|next| &next.meaning) {
            _ if mood.proviso == Some(Proviso::Situation) => return None,
            Some(
                Meaning::If(Proviso::Situation | Proviso::Other) | Meaning::Aside | Meaning::EachTurn(_),
            ) => return None,
            Some(Meaning::Or) if sentence.meaning(index + 2) != Some(&Meaning::Half) => return None,
            Some(Meaning::Unread)
                if next?.starts_with(&["instead", "at", "when", "after", "unless", "only"]) =>
            {
                return None;
            }
            Some(Meaning::Lasts(_) | Meaning::Lingers(_)) if mood.host.is_some() => return None,
            Some(Meaning::During(name)) => self.find_effect(|effect| confers(effect, name)),
            _ => mood.host,
        };
        // One effect holds them all, so that one save or one tap ends them. These two outlast it.
        let (apart, together): (Vec<&str>, Vec<&str>) =
            names.iter().partition(|name| matches!(**name, "Prone" | "Exhaustion"));
        for name in apart {
            mood.latest =
                Some(self.add_effect(place, EffectInput { name: name.into(), ..EffectInput::default() }));
        }
        let mut together = together.into_iter().map(str::to_owned);
        if let Some(host) = host {
            self.effect(host)?.conditions.extend(together);
        } else if let Some(name) = together.next() {
            mood.latest = Some(self.add_effect(
                place,
                EffectInput { name, conditions: together.collect(), ..EffectInput::default() },
            ));
        }
        Some(Fate::Used)
    }

    /// The effect that the duration at `index` is of.
    pub(super) fn timed(
        &mut self,
        sentence: &Sentence<'_>,
        index: usize,
        mood: &Mood,
    ) -> Option<&mut EffectInput> {
        let is_about_it = |clause: &&Clause<'_>| {
            matches!(clause.meaning, Meaning::Conditions(_) | Meaning::Hindered(_) | Meaning::EachTurn(_))
        };
        // In "is blinded and can't speak for 1 minute", it is of both.
        sentence.clauses[..index].iter().rfind(is_about_it).filter(|_| !mood.hedged && !mood.strayed)?;
        let follows_at_once = sentence.clauses[..index]
            .iter()
            .rfind(|clause| !clause.is_colour())
            .as_ref()
            .is_some_and(is_about_it);
        let is_free = |effect: &&mut EffectInput| effect.lasts.is_none() && effect.lasting.is_none();
        self.effect(mood.latest?)
            .filter(is_free)
            .filter(|effect| follows_at_once || !matches!(&*effect.name, "Prone" | "Grappled" | "Exhaustion"))
    }
}
