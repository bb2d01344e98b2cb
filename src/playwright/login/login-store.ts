// Shares one login between the workers of a run. The first worker that requires it acquires a lock and logs in, and
// the others wait for its file. Scenarios append their evidence of a logout, which the next reader evaluates.
import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { runWithFileLock } from '../../shared/file-lock.ts';
import type { StorageState } from '../internals/reusable-page.ts';
import type { LoginValidity } from './login-probe.ts';
import { isConclusive, type LogoutEvidence } from './logout-evidence.ts';
import type { LoginResult, SuccessfulLogin } from './run-login.ts';

export interface LoginRecord {
  result: LoginResult;
  /** The number of earlier results that this one has replaced. */
  generation: number;
  /** The retry index of the test that logged in. */
  retryIndex: number;
  isInvalid?: boolean;
  evaluatedReportCount: number;
  /** The evidence after which a probe has found the login valid, so that an app's routine costs one probe. */
  benignEvidenceKeys: string[];
}

export interface LogoutReport {
  title: string;
  hasPassed: boolean;
  evidence: LogoutEvidence[];
}

export type LoginProbe = (login: SuccessfulLogin) => Promise<{ validity: LoginValidity; state: StorageState }>;

/** The evidence that invalidates a login that cannot be probed. */
const LIKELY_LOGOUT_KINDS: LogoutEvidence['kind'][] = [
  'removed',
  'rejected',
  'login-page',
  'password-field',
  'session-request',
];

const getEvidenceKey = ({ kind, subject }: LogoutEvidence): string => `${kind} ${subject}`;
const isBenign = (evidence: LogoutEvidence, record: LoginRecord): boolean =>
  record.benignEvidenceKeys.includes(getEvidenceKey(evidence));

export class LoginStore {
  private readonly file: string;

  constructor(directory: string, cacheKey: unknown) {
    mkdirSync(directory, { recursive: true, mode: 0o700 });
    this.file = join(directory, `${createHash('sha256').update(JSON.stringify(cacheKey)).digest('hex')}.json`);
  }

  readRecord(): LoginRecord | undefined {
    return existsSync(this.file) ? JSON.parse(readFileSync(this.file, 'utf8')) : undefined;
  }

  runExclusively<Result>(runOperation: () => Promise<Result>): Promise<Result> {
    return runWithFileLock(this.file, runOperation);
  }

  /** Replaces the record with one for `result`. Requires the lock. */
  storeResult(result: LoginResult, retryIndex: number): LoginRecord {
    const { generation = -1, benignEvidenceKeys = [] } = this.readRecord() ?? {};
    return this.writeRecord({
      result,
      generation: generation + 1,
      retryIndex,
      evaluatedReportCount: 0,
      benignEvidenceKeys,
    });
  }

  addReport({ generation }: LoginRecord, report: LogoutReport): void {
    if (report.evidence.length > 0) appendFileSync(`${this.file}.${generation}`, `${JSON.stringify(report)}\n`);
  }

  /** Returns the title of the scenario that logged out of `record`, if it is known. */
  findLogoutTitle(record: LoginRecord): string | undefined {
    const reports = this.readReports(record);
    const newReports = reports.slice(record.evaluatedReportCount).filter(({ hasPassed }) => hasPassed);
    // A scenario that fails because another has logged out has the same evidence, except for the request.
    return (
      reports.find(({ evidence }) => evidence.some(({ kind }) => kind === 'logout')) ??
      newReports.find(({ evidence }) => evidence.some((item) => !isBenign(item, record)))
    )?.title;
  }

  /** Returns the evidence against `record` that has not been evaluated. */
  listNewEvidence(record: LoginRecord, reports = this.readReports(record)): LogoutEvidence[] {
    return reports
      .slice(record.evaluatedReportCount)
      .flatMap(({ evidence }) => evidence)
      .filter((evidence) => !isBenign(evidence, record));
  }

  /** Evaluates the new evidence, and returns the updated record. Requires the lock. */
  async evaluateReports(probeLogin: LoginProbe): Promise<LoginRecord | undefined> {
    const record = this.readRecord();
    if (!record || record.isInvalid || !('state' in record.result)) return record;
    const reports = this.readReports(record);
    const evidence = this.listNewEvidence(record, reports);
    if (evidence.length === 0) return record;
    if (evidence.some(isConclusive)) return this.writeRecord({ ...record, isInvalid: true });
    const { validity, state } = await probeLogin(record.result);
    if (
      validity === 'invalid' ||
      (validity === 'unknown' && evidence.some(({ kind }) => LIKELY_LOGOUT_KINDS.includes(kind)))
    )
      return this.writeRecord({ ...record, isInvalid: true });
    const routineEvidence = evidence.filter(({ subject }) => subject);
    return this.writeRecord({
      ...record,
      result: { ...record.result, state },
      evaluatedReportCount: reports.length,
      benignEvidenceKeys: [...record.benignEvidenceKeys, ...routineEvidence.map(getEvidenceKey)],
    });
  }

  /** Returns true on the first call in the run. */
  claimWarning(): boolean {
    try {
      writeFileSync(`${this.file}.warned`, '', { flag: 'wx' });
      return true;
    } catch {
      return false;
    }
  }

  private readReports({ generation }: LoginRecord): LogoutReport[] {
    const file = `${this.file}.${generation}`;
    const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n').slice(0, -1) : [];
    return lines.map((line) => JSON.parse(line));
  }

  private writeRecord(record: LoginRecord): LoginRecord {
    writeFileAtomic.sync(this.file, JSON.stringify(record), { fsync: false });
    return record;
  }
}
