# Two replicas behind nginx, on http://127.0.0.1:8000.

x-hardened: &hardened
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped

services:
  urlwright:
    <<: *hardened
    build: .
    image: urlwright:1.1.0
    # An internal network has no route out, which the service never needs.
    networks: [backend]
    stop_grace_period: 35s
    deploy:
      replicas: 2
      resources:
        # The CPU limit sets the number of workers. Each stays under 512 MB.
        limits:
          cpus: "1"
          memory: 768M

  nginx:
    <<: *hardened
    image: nginx:stable-alpine
    user: "101:101"
    depends_on:
      urlwright:
        condition: service_healthy
        restart: true
    networks: [backend, frontend]
    ports: ["127.0.0.1:8000:8080"]
    tmpfs: [/tmp]
    volumes: ["./deploy/nginx.conf:/etc/nginx/nginx.conf:ro"]

networks:
  backend:
    internal: true
  frontend: {}
