import { setMaxListeners } from 'node:events';
import { Agent as HttpAgent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';

/** The library resolves the path against the host, and would take `//oai` for another host. */
class ForwardingAgent extends HttpProxyAgent<string> {
  override setRequestProps(
    ...[request, options]: Parameters<HttpProxyAgent<string>['setRequestProps']>
  ): void {
    if (request.path.startsWith('/'))
      request.path = `http://${String(request.getHeader('host'))}${request.path}`;
    super.setRequestProps(request, options);
  }
}

/** The open connections of one run: direct ones, and those to proxies. */
export class Agents {
  private readonly agents = new Map<string, HttpAgent>();
  private readonly closing = new AbortController();

  constructor() {
    // Each open connection to a proxy listens.
    setMaxListeners(0, this.closing.signal);
  }

  /** An `http` request goes to the proxy with its full URL. Only `https` is tunnelled. */
  for(url: URL, proxy: URL | undefined): HttpAgent {
    const key = `${url.protocol} ${proxy?.href ?? ''}`;
    const agent = this.agents.get(key) ?? this.create(url.protocol === 'https:', proxy);
    this.agents.set(key, agent);
    return agent;
  }

  private create(isSecure: boolean, proxy: URL | undefined): HttpAgent {
    if (!proxy) return new (isSecure ? HttpsAgent : HttpAgent)({ keepAlive: true });
    // `destroy` misses a connection that the proxy has not yet answered, but the signal ends it.
    const options = { keepAlive: true, signal: this.closing.signal };
    return isSecure ? new HttpsProxyAgent(proxy, options) : new ForwardingAgent(proxy, options);
  }

  close(): void {
    for (const agent of this.agents.values()) agent.destroy();
    this.closing.abort();
  }
}
