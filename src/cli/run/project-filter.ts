import type { ProjectConfig } from '../../config/project.ts';
import { UsageError } from '../../shared/diagnostics.ts';
import { matchesWildcard, quoteText } from '../../shared/text.ts';
import { suggestChoice } from '../../shared/validate.ts';

/** Filters `projects` as Playwright does: by the case-insensitive `--project` patterns, or else by `default`. */
export function selectProjects(projects: ProjectConfig[], namePatterns?: string[]): ProjectConfig[] {
  if (!namePatterns) return projects.filter((project) => project.default !== false);
  return projects.filter(({ name = '' }) => namePatterns.some((pattern) => matchesWildcard(pattern, name)));
}

export function findUnknownProjectError(projects: ProjectConfig[], names: string[] = []): UsageError | undefined {
  const unknownName = names.find((name) => !name.includes('*') && selectProjects(projects, [name]).length === 0);
  if (!unknownName) return undefined;
  const projectNames = projects.flatMap(({ name }) => name || []);
  return new UsageError({
    message: `Unknown project ${quoteText(unknownName)}`,
    hint: suggestChoice(unknownName, projectNames),
  });
}
