// With no validatorUrl, Swagger UI would send the contract's address to another host.
SwaggerUIBundle({ url: "openapi.json", dom_id: "#swagger-ui", validatorUrl: null });
