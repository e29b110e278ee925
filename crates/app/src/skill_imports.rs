use bytes::Bytes;
use rollwright_domain::character::Character;
use rollwright_domain::ids::CharacterId;
use rollwright_domain::limits;
use rollwright_domain::skill::SkillInput;
use rollwright_formats::read_skills;
use serde::Serialize;
use utoipa::ToSchema;

use crate::ports::Thing;
use crate::scope::Scope;
use crate::secrets::new_id;
use crate::{Caller, Result};

#[derive(Serialize, ToSchema)]
pub struct SkillsReport {
    pub skills: usize,
    /// How many of them replace skills of the same name.
    pub updated: usize,
    pub read: Vec<SkillInput>,
    pub warnings: Vec<String>,
}

impl Scope<'_> {
    /// Gives how many replace a skill, which keeps its options and its place. Writes only if `applies`.
    pub(crate) async fn merge_skills(
        &mut self,
        character: &Character,
        skills: &[SkillInput],
        applies: bool,
    ) -> Result<usize> {
        let (mut unmatched, mut updated) = (self.records.skills(&character.id).await?, 0);
        let had = unmatched.len();
        for new in skills {
            let is_moved = |old: &SkillInput| {
                old.has_name(&new.name) && !skills.iter().any(|other| other.is_same_skill(old))
            };
            let place =
                unmatched.iter().position(|old| old.details.is_same_skill(new) || is_moved(&old.details));
            let (id, old) = place
                .map(|place| unmatched.remove(place))
                .map_or((new_id(), new.clone()), |old| (old.id, old.details));
            updated += usize::from(place.is_some());
            let SkillInput { name, expression, group, .. } = new.clone();
            let skill = SkillInput { name, expression, group: group.or(old.group.clone()), ..old }
                .checked(id, self.campaign.table.ruleset)?;
            if applies {
                self.records.put_skill(&character.id, &skill).await?;
            }
        }
        limits::at_most(had + skills.len() - updated, limits::SKILLS, "A character", "skills")?;
        self.sheet_changed(character);
        Ok(updated)
    }
}

impl Caller {
    pub async fn import_skills(&self, id: CharacterId, file: Bytes, preview: bool) -> Result<SkillsReport> {
        let mut scope = self.read(Thing::Character(id.clone())).await?;
        let (_, ruleset) = (scope.own_character(&id).await?, scope.campaign.table.ruleset);
        drop(scope);
        let sheet = self.app.workers.run(move || read_skills(&file, ruleset)).await??;
        let merged = self.write(Thing::Character(id.clone()), move |scope| {
            Box::pin(async move {
                let character = scope.own_character(&id).await?;
                let updated = scope.merge_skills(&character, &sheet.skills, !preview).await?;
                Ok(SkillsReport {
                    skills: sheet.skills.len(),
                    updated,
                    read: sheet.skills,
                    warnings: sheet.warnings,
                })
            })
        });
        merged.await
    }
}
