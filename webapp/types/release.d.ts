// The build writes this into the service worker's first line. The integrities are by path.
declare const RELEASE: { version: string; policy: string; integrities: Record<string, string> };
