import { useEffect, useState } from 'react';
import type { FieldErrors } from '../../model';

export class Refusal extends Error {
  constructor(
    message: string,
    readonly fields: FieldErrors = {},
  ) {
    super(message);
  }
}

export async function api<T>(method: string, path: string, body?: object): Promise<T> {
  const response = await fetch(path, { method, body: JSON.stringify(body) });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.message, answer.fields);
  return answer;
}

type Resource<T> = { data?: T; error?: string; loading: boolean; set(data: T | undefined): void };

/** Loads `path`. The data of the last path stays until the new one has answered. */
export function useResource<T>(path: string): Resource<T> {
  const [loaded, setLoaded] = useState<{ path?: string; data?: T; error?: string }>({});
  useEffect(() => {
    let wanted = true;
    api<T>('GET', path).then(
      (data) => wanted && setLoaded({ path, data }),
      (error) => wanted && setLoaded({ path, error: error.message }),
    );
    return () => {
      wanted = false;
    };
  }, [path]);
  return { ...loaded, loading: loaded.path !== path, set: (data) => setLoaded({ path, data }) };
}
