// Serves dist/ under a sub-path, as a course server would, for as long as the tests run.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

const PATH = "/course/gridstep/";

export default async function serve(): Promise<() => void> {
  const files = sirv("dist");
  const server = createServer((request, response) => {
    if (request.url?.startsWith(PATH)) {
      request.url = request.url.slice(PATH.length - 1);
      files(request, response);
    } else {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  process.env.GRIDSTEP_SITE = `http://127.0.0.1:${(server.address() as AddressInfo).port}${PATH}`;
  return () => server.close().closeAllConnections();
}
