import shared from "@eventstore/db-client/generated/shared_pb.js";
import services from "@eventstore/db-client/generated/streams_grpc_pb.js";
import messages from "@eventstore/db-client/generated/streams_pb.js";
import { Metadata, Server, ServerCredentials, status } from "@grpc/grpc-js";

const { AppendResp, ReadResp } = messages;

const nameOf = (identifier) => Buffer.from(identifier.getStreamName_asU8()).toString();

function failure(code, details, trailers = {}) {
  const metadata = new Metadata();
  for (const [key, value] of Object.entries(trailers)) metadata.set(key, `${value}`);
  return { code, details, metadata };
}

/**
 * A stand-in for EventStoreDB: Append and forward Read of single streams, over real gRPC. It is not the real
 * server, and has no disk, cluster, TLS or users.
 *
 * Each call takes the next of its `faults`, if there is one:
 * - `drop` fails it before anything happens, and `deny` does so as a refusal of the user;
 * - `stall` never answers it;
 * - `lose reply` appends and then fails it, `mute` appends and never answers, `die` appends and stops the server;
 * - `delay` fails it, and leaves the append in `delayed` to be made later;
 * - a function is called first, and may answer one of those.
 */
export async function startEventStore() {
  let server;
  let port = 0;
  const store = {
    /** Each stream's records, by its name. Tests may change them. */
    streams: new Map(),
    faults: { append: [], read: [] },
    delayed: [],
    calls: { append: 0, read: 0 },
    openReads: 0,
    maxAppendBytes: 1024 * 1024,
    get url() {
      return `esdb://127.0.0.1:${port}?tls=false`;
    },
    /** Starts it again on the same port and streams, after a `stop`. */
    async start() {
      server = new Server();
      server.addService(services.StreamsService, { append, read });
      port = await new Promise((resolve, reject) =>
        server.bindAsync(`127.0.0.1:${port}`, ServerCredentials.createInsecure(), (error, bound) =>
          error ? reject(error) : resolve(bound),
        ),
      );
      return store;
    },
    stop: () => server.forceShutdown(),
  };

  async function faultOf(kind) {
    store.calls[kind] += 1;
    const fault = store.faults[kind].shift();
    return typeof fault === "function" ? fault() : fault;
  }

  function append(call, answer) {
    const requests = [];
    call.on("data", (request) => requests.push(request));
    call.on("end", async () => {
      if (call.cancelled) return;
      const [header, ...proposed] = requests;
      const records = proposed.map((request) => recordOf(request.getProposedMessage()));
      const apply = () => write(store.streams, header.getOptions(), records);
      const fault = await faultOf("append");
      if (fault === "stall") return;
      if (fault === "deny") return answer(DENIED);
      if (fault === "delay") store.delayed.push(apply);
      if (fault === "drop" || fault === "delay") return answer(LOST);
      if (records.reduce((sum, record) => sum + sizeOf(record), 0) > store.maxAppendBytes)
        return answer(tooLarge(store.maxAppendBytes));
      const response = apply();
      if (fault === "die") store.stop();
      else if (fault === "lose reply") answer(LOST);
      else if (fault !== "mute") answer(null, response);
    });
  }

  async function read(call) {
    store.openReads += 1;
    call.once("close", () => {
      store.openReads -= 1;
    });
    const fault = await faultOf("read");
    if (fault === "stall") return;
    if (fault) return call.emit("error", fault === "deny" ? DENIED : LOST);
    const options = call.request.getOptions();
    const identifier = options.getStream().getStreamIdentifier();
    const records = store.streams.get(nameOf(identifier));
    if (!records)
      call.write(
        new ReadResp().setStreamNotFound(new ReadResp.StreamNotFound().setStreamIdentifier(identifier)),
      );
    const from = Number(options.getStream().getRevision());
    for (const [index, record] of (records ?? []).slice(from, from + Number(options.getCount())).entries())
      call.write(recorded(record, identifier, from + index));
    call.end();
  }

  return store.start();
}

const LOST = failure(status.UNAVAILABLE, "The connection was lost");
const DENIED = failure(status.PERMISSION_DENIED, "Access denied", { exception: "access-denied" });

const tooLarge = (limit) =>
  failure(status.INVALID_ARGUMENT, "Maximum append size exceeded", {
    exception: "maximum-append-size-exceeded",
    "maximum-append-size": limit,
  });

const sizeOf = ({ type, data, metadata }) => 2 * type.length + Buffer.byteLength(data + metadata);

const recordOf = (message) => ({
  id: message.getId().getString(),
  type: message.getMetadataMap().get("type"),
  data: Buffer.from(message.getData_asU8()).toString(),
  metadata: Buffer.from(message.getCustomMetadata_asU8()).toString(),
});

/** Behind the stream's end, an append succeeds only if all its ids are already in place. Bodies never count. */
function write(streams, options, records) {
  const name = nameOf(options.getStreamIdentifier());
  const stream = streams.get(name) ?? [];
  const exact = options.hasRevision() ? Number(options.getRevision()) + 1 : 0;
  const at = options.hasAny() ? stream.length : exact;
  if (at === stream.length) {
    stream.push(...records);
    streams.set(name, stream);
  } else if (!records.every(({ id }, index) => stream[at + index]?.id === id)) {
    const wrong = new AppendResp.WrongExpectedVersion();
    if (stream.length > 0) wrong.setCurrentRevision(`${stream.length - 1}`);
    else wrong.setCurrentNoStream(new shared.Empty());
    if (at > 0) wrong.setExpectedRevision(`${at - 1}`);
    else wrong.setExpectedNoStream(new shared.Empty());
    return new AppendResp().setWrongExpectedVersion(wrong);
  }
  return new AppendResp().setSuccess(
    new AppendResp.Success().setCurrentRevision(`${at + records.length - 1}`),
  );
}

function recorded({ id, type, data, metadata }, identifier, revision) {
  const event = new ReadResp.ReadEvent.RecordedEvent()
    .setId(new shared.UUID().setString(id))
    .setStreamIdentifier(identifier)
    .setStreamRevision(`${revision}`)
    .setData(Buffer.from(data))
    .setCustomMetadata(Buffer.from(metadata));
  event.getMetadataMap().set("type", type).set("content-type", "application/json").set("created", "0");
  return new ReadResp().setEvent(new ReadResp.ReadEvent().setEvent(event));
}
