export { browserTracingIntegration, captureFeedback, init } from "@sentry/browser";
