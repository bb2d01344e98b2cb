// Recognizes the socket messages that expect a reply, and their replies, by the ids that their protocol assigns.

interface SocketProtocol {
  /** Each pattern's groups form the id of a call. */
  callPattern: RegExp;
  replyPattern: RegExp;
}

const SOCKET_PROTOCOLS: Record<string, SocketProtocol> = {
  // An event with an acknowledgement id. HTTP long polling joins several packets with a record separator.
  'Socket.IO': { callPattern: /^42(\/[^,]*,)?(\d+)\[/, replyPattern: /^43(\/[^,]*,)?(\d+)\[/ },
  'Socket.IO connection': { callPattern: /^40(\/[^,]*)?/, replyPattern: /^4[04](\/[^,]*)?/ },
  Phoenix: {
    callPattern: /^\[(?:null|"\d+"),"(\d+)","(?!phoenix")/,
    replyPattern: /^\[(?:null|"\d+"),"(\d+)","[^"]*","phx_reply"/,
  },
};

export function listCallIds(payload: string): string[] {
  return listIds(payload, 'callPattern');
}

export function listReplyIds(payload: string): string[] {
  return listIds(payload, 'replyPattern');
}

function listIds(payload: string, patternName: keyof SocketProtocol): string[] {
  return payload.split('\x1e').flatMap((packet) =>
    Object.entries(SOCKET_PROTOCOLS).flatMap(([name, protocol]) => {
      const match = protocol[patternName].exec(packet);
      return match ? `${name} ${match.slice(1).join('')}` : [];
    }),
  );
}
