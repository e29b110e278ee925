//! Quotes in a note what no step says.

use super::{Fate, Place, Reading};
use crate::prose::action::add_note;
use crate::prose::clauses::{Clause, Meaning};
use crate::prose::sentence::Sentence;
use crate::prose::tokens::Kind;

impl Reading<'_> {
    /// One note for the sentence: from the first clause that needs it to the last.
    pub(super) fn quote(&mut self, sentence: &Sentence<'_>, read: &[(Fate, Option<Place>)]) {
        let needs_note = |(fate, _): &(Fate, _)| matches!(fate, Fate::Quoted | Fate::UsedAndQuoted);
        let (Some(mut first), Some(mut last)) =
            (read.iter().position(needs_note), read.iter().rposition(needs_note))
        else {
            return;
        };
        let is_outcome =
            |clause: &Clause<'_>| matches!(clause.meaning, Meaning::Outcome { .. } | Meaning::Half);
        let is_one_outcome = !sentence.clauses[first..=last].iter().any(is_outcome)
            && read[first..=last].iter().all(|(_, place)| place.is_none() || *place == read[first].1);
        let is_one_place =
            read.iter().filter(|clause| needs_note(clause)).all(|(_, place)| *place == read[first].1);
        let place = read[first].1.filter(|_| is_one_outcome || is_one_place).unwrap_or(Place::Top);
        let is_proviso = first == last && matches!(sentence.meaning(first), Some(Meaning::If(_)));
        let is_applied = read.iter().any(|(fate, _)| matches!(fate, Fate::Used | Fate::UsedAndQuoted));
        let leads_to_save =
            sentence.clauses.iter().any(|clause| clause.meaning == Meaning::SaveFollows) && !self.bars_save;
        let is_used = is_applied || (is_proviso && leads_to_save);
        if !is_used {
            (first, last) = (0, read.len() - 1);
        }
        // "(escape DC 13)" and "for 1 hour" say little without what they are about.
        while first > 0
            && !is_proviso
            && !matches!(
                sentence.meaning(first - 1),
                Some(Meaning::Join | Meaning::Or | Meaning::Save(_) | Meaning::Outcome { .. })
            )
            && sentence.meaning(first) != Some(&Meaning::Alternative)
        {
            first -= 1;
        }
        // A duration that was used may also be that of the words before it.
        while matches!(sentence.meaning(last + 1), Some(Meaning::Lasts(_) | Meaning::During(_))) {
            last += 1;
        }
        let quoted = || sentence.clauses[first..=last].iter().flat_map(|clause| clause.tokens);
        let (start, end) = (quoted().map(|token| token.start).min(), quoted().map(|token| token.start).max());
        let within =
            |limit: Option<usize>| sentence.tokens.partition_point(|token| Some(token.start) < limit);
        let tokens = &sentence.tokens[within(start)..=within(end).min(sentence.tokens.len() - 1)];
        if tokens.iter().all(|token| token.kind == Kind::Mark) {
            return;
        }
        let words = self.text.quote(tokens).trim_start_matches([',', ' ']);
        let note = if is_proviso && (is_applied || leads_to_save) {
            let way_out = if leads_to_save
                || sentence.clauses.iter().any(|clause| matches!(clause.meaning, Meaning::Save(_)))
            {
                "rule the save a success"
            } else {
                "remove the effect"
            };
            format!("Only if {}. If not, {way_out}", self.text.quote(&tokens[1..]))
        } else {
            words.to_owned()
        };
        add_note(self.list(place), &note);
    }
}
