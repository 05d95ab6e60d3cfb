import { keepWorded, language } from "./language.js";

keepWorded();
SwaggerUIBundle({
  url: "openapi.json",
  dom_id: "#swagger-ui",
  // With none given, Swagger UI would send the contract's address to another host.
  validatorUrl: null,
  requestInterceptor: (request) => ({
    ...request,
    headers: { "Accept-Language": language, ...request.headers },
  }),
});
