/** A request of the app's that has ended. Aborted requests are never reported. */
export interface Exchange {
  method: string;
  url: string;
  /** 0 when no response came. */
  status: number;
  ms: number;
  /** On failures alone: gives the start of the body, or why none came. */
  readFailure?: (onText: (textSoFar: string) => void) => void | Promise<void>;
}

export type ExchangeListener = (exchange: Exchange) => void;

/** More than a report keeps, so that a secret lying across the cut is still whole when masked. */
export const BODY_READ_LIMIT = 4096;
