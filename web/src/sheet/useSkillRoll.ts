import { api, byId, once } from "../api/client";
import type { Mode, Skill } from "../api/types";
import { useRoller } from "../dice/roller";
import { storeEntries } from "../log/store";
import { useTable } from "../play/table";

type RollSkill = (skill: Skill, options: { mode?: Mode; situationalModifier?: number }) => Promise<boolean>;

/** The function gives false when the roll was called off. */
export function useSkillRoll(): RollSkill {
  const { campaign } = useTable();
  const { visibility, withFaces } = useRoller();
  return async (skill, options) => {
    const entry = await withFaces((faces) =>
      once((headers) =>
        api.POST("/api/skills/{id}/roll", {
          ...byId(skill.id),
          headers,
          body: { visibility, faces, ...options },
        }),
      ),
    );
    if (entry) storeEntries(campaign.id, [entry]);
    return entry !== null;
  };
}
