const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 5000;

interface Listener {
  onOpen?: () => void;
  onMessage: (message: unknown) => void;
  /** Gets how many tries in a row had failed before this one. */
  onClose?: (failures: number) => void;
}

/** Keeps a websocket open, connecting again when it is lost. Returns what ends it. */
export function listen(path: string, { onOpen, onMessage, onClose }: Listener): () => void {
  let socket: WebSocket;
  let retry: ReturnType<typeof setTimeout> | undefined;
  let failures = 0;

  const connect = () => {
    socket = new WebSocket(location.origin.replace("http", "ws") + path);
    socket.onopen = () => {
      failures = 0;
      onOpen?.();
    };
    socket.onmessage = ({ data }: MessageEvent<string>) => onMessage(JSON.parse(data));
    socket.onclose = () => {
      onClose?.(failures);
      retry = setTimeout(connect, Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS));
    };
  };
  connect();

  return () => {
    clearTimeout(retry);
    socket.onclose = null;
    socket.close();
  };
}
