import { resolve } from 'node:path';
import { formatDriftReport } from '../../reporters/drift/terminal.ts';
import { writeDriftReport } from '../../reporters/finish-run.ts';
import type { Project } from '../config/project.ts';
import { hasFailingChange } from '../contracts/compare/changes.ts';
import { diffContracts } from '../contracts/compare/diff-contracts.ts';
import type { Contracts } from '../contracts/contracts.ts';
import type { SnapshotNode } from '../contracts/snapshot-node.ts';
import type { StepSummary } from '../contracts/steps/step-summary.ts';
import {
  isContractFileName,
  parseContracts,
  readContractFiles,
  selectContractFiles,
} from '../contracts/store/contract-directory.ts';
import { DRIFT_FILE, type DriftReport } from '../model/drift-report.ts';
import { formatDisplayPath } from '../results/display-path.ts';
import { clearReportDirectory } from '../results/report-directory.ts';
import { createChalk, shouldUseColor } from '../results/terminal-text.ts';
import { summarizeScenario } from '../scenario/summarize-scenario.ts';
import { EXIT_CODES, UsageError } from '../shared/diagnostics.ts';
import { decodeText } from '../shared/read-file.ts';
import type { FailOn } from '../shared/run-options.ts';
import { createNoContractsError } from './errors.ts';
import type { ProjectFlags } from './flags.ts';
import { runGit } from './git.ts';
import { loadProject } from './load-project.ts';

export interface DiffFlags extends ProjectFlags {
  against?: string;
  failOn?: FailOn;
}

interface ContractSource {
  directory: string;
  files: Map<string, string>;
}

function readContractSource(path: string): ContractSource {
  const directory = resolve(path);
  const files = readContractFiles(directory);
  if (files.size > 0) return { directory, files };
  throw createNoContractsError(directory);
}

function resolveContractSources(
  [firstPath, secondPath]: string[],
  revision: string | undefined,
  project: Project,
): [ContractSource, ContractSource] {
  if (firstPath && secondPath && revision === undefined)
    return [readContractSource(firstPath), readContractSource(secondPath)];
  if (revision === undefined || secondPath) {
    throw new UsageError({ message: 'diff requires two directories, or --against with a git revision' });
  }
  const currentSource = readContractSource(firstPath ?? project.settings.contracts);
  const directory = `${revision}:${formatDisplayPath(currentSource.directory, process.cwd())}`;
  return [{ directory, files: readContractFilesAtRevision(revision, currentSource.directory) }, currentSource];
}

function summarizeScenarios(project: Project): StepSummary[][] {
  const relativizeSourcePath = ({ source, ...step }: StepSummary): StepSummary => ({
    ...step,
    source: source && { ...source, file: formatDisplayPath(source.file, process.cwd()) },
  });
  return project
    .listScenarioFiles()
    .flatMap((file) => project.loader.loadFile(file).scenarios)
    .map((scenario) => summarizeScenario(scenario, project.registry, project.settings.vars).map(relativizeSourcePath));
}

export async function compareContractSources(directories: string[], flags: DiffFlags): Promise<void> {
  const project = await loadProject(flags);
  const [baselineSource, currentSource] = resolveContractSources(directories, flags.against, project);
  const parseCache = new Map<string, SnapshotNode>();
  const baselineContracts = parseContracts(baselineSource.directory, baselineSource.files, parseCache);
  const currentContracts = parseContracts(currentSource.directory, currentSource.files, parseCache);
  reportDrift(baselineContracts, currentContracts, project);
}

/**
 * Prints and saves the changes from `baselineContracts` to `currentContracts`. Sets a nonzero exit code if the severity
 * of a change is at least `failOn`.
 */
export function reportDrift(baselineContracts: Contracts, currentContracts: Contracts, project: Project): void {
  const { drift: overrides, reportDir } = project.settings;
  const changes = diffContracts(currentContracts, {
    contracts: baselineContracts,
    getTestSteps: () => summarizeScenarios(project),
    overrides,
  });
  const driftReport: DriftReport = {
    version: 1,
    changes,
    compared: true,
    failed: hasFailingChange(changes, project.settings.failOn),
    notes: [],
  };
  clearReportDirectory(reportDir, [DRIFT_FILE, 'drift.md']);
  writeDriftReport(reportDir, driftReport);
  console.log(formatDriftReport(driftReport, createChalk(shouldUseColor(process.stdout))));
  if (driftReport.failed) process.exitCode = EXIT_CODES.failed;
}

/**
 * Returns the content of each contract file in `directory` at `revision`, by name. Empty if the directory did not
 * exist.
 */
export function readContractFilesAtRevision(revision: string, directory: string): Map<string, string> {
  const gitOptions = { cwd: directory, errorPrefix: `Cannot read the contracts of ${revision}` };
  const treeListing = String(runGit(['ls-tree', '-z', '--end-of-options', revision], gitOptions));
  const entries = [...treeListing.matchAll(/ blob (\w+)\t([^\0]+)/g)].filter(([, , name = '']) =>
    isContractFileName(name),
  );
  const blobs = runGit(['cat-file', '--batch'], {
    ...gitOptions,
    input: entries.map(([, objectId]) => `${objectId}\n`).join(''),
  });
  let offset = 0;
  const files = entries.map(([, , name = '']) => {
    // `git cat-file --batch` prints each object as "ID blob SIZE", a newline, SIZE bytes and a newline.
    const startOffset = blobs.indexOf('\n', offset) + 1;
    const endOffset = startOffset + Number(blobs.toString('utf8', offset, startOffset).split(' ')[2]);
    offset = endOffset + 1;
    return { name, content: blobs.subarray(startOffset, endOffset) };
  });
  return new Map(selectContractFiles(files).map(({ name, content }) => [name, decodeText(content)]));
}
