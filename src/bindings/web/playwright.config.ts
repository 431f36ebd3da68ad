import { defineConfig } from "@playwright/test";

const ADDRESS = `127.0.0.1:${process.env.PORT ?? "8137"}`;

export default defineConfig({
  testDir: "tests",
  forbidOnly: true,
  reporter: "dot",
  expect: { timeout: 20_000 },
  timeout: 180_000,
  webServer: {
    command: `esbuild --servedir=dist --serve=${ADDRESS} --watch=forever --log-level=silent`,
    url: `http://${ADDRESS}`,
  },
  use: {
    baseURL: `http://${ADDRESS}`,
    viewport: { width: 1280, height: 900 },
    launchOptions: {
      // Without one, Playwright uses its own.
      executablePath: process.env.CHROMIUM || undefined,
      args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"],
    },
  },
});
