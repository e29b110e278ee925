use crate::encounter::{Combatant, Encounter};

impl Encounter {
    /// Puts back whatever a fight can change, reusing the memory.
    pub(super) fn reset_to(&mut self, start: &Self) {
        (self.phase, self.round, self.turn) = (start.phase, start.round, start.turn);
        self.order.clone_from(&start.order);
        for (now, was) in self.combatants.iter_mut().zip(&start.combatants) {
            // Every field is named, so that a new one has to be sorted into one list or the other.
            let Combatant {
                hp,
                temp_hp,
                status,
                death_saves,
                changed_stance,
                reaction_used,
                effects,
                spent,
                legendary_spent,
                resources_spent,
                taken,
                made_death_save,
                wound_level,
                wound_rounds_left,
                extra_actions,
                standing_defense,
                orders: _,
                traits_on: _,
                key: _,
                id: _,
                name: _,
                copy_of: _,
                side: _,
                seen_sheet: _,
                stats: _,
                hidden: _,
                revealed: _,
                stance: _,
                guard: _,
                defense_shift: _,
                parry_against: _,
                owed_checks: _,
                joined_late: _,
            } = was;
            (now.hp, now.temp_hp, now.status, now.death_saves) = (*hp, *temp_hp, *status, *death_saves);
            (now.changed_stance, now.reaction_used, now.legendary_spent) =
                (*changed_stance, *reaction_used, *legendary_spent);
            (now.wound_level, now.wound_rounds_left) = (*wound_level, *wound_rounds_left);
            (now.extra_actions, now.standing_defense) = (*extra_actions, *standing_defense);
            if now.effects.len() + effects.len() > 0 {
                now.effects.change(|now| effects[..].clone_into(now));
            }
            if spent.len() + resources_spent.len() > 0 {
                now.spent.clone_from(spent);
                now.resources_spent.clone_from(resources_spent);
            }
            (now.taken, now.made_death_save) = (*taken, *made_death_save);
        }
    }
}
