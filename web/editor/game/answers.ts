import { useEffect, useState } from "preact/hooks";
import { call } from "./api";
import { model } from "./store";

export interface Answer<Reply> {
  reply?: Reply;
  refusal?: string;
  /** Otherwise it is the answer to an earlier question, or from before the last edit. */
  isFresh: boolean;
}

/** Asks the server again whenever the request or the game changes. Without a request, never. */
export function useAnswer<Reply>(
  name: string,
  request: object | undefined,
  delay = 0,
): Answer<Reply> {
  const question = `${model.value.revision} ${JSON.stringify(request)}`;
  const [answer, setAnswer] = useState<{ question?: string; reply?: Reply; refusal?: string }>({});
  useEffect(() => {
    if (!request) return;
    let isWanted = true;
    const timer = setTimeout(async () => {
      const outcome = await call<Reply>(name, request).then(
        (reply) => ({ reply }),
        (error: Error) => ({ refusal: error.message }),
      );
      if (isWanted) setAnswer({ question, ...outcome });
    }, delay);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [question]);
  return request ? { ...answer, isFresh: answer.question === question } : { isFresh: false };
}
