# Push the image to your registry, and name it in the Deployment.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: urlwright
spec:
  # The autoscaler sets the number of replicas.
  strategy:
    rollingUpdate:
      maxUnavailable: 0
  selector:
    matchLabels:
      app.kubernetes.io/name: urlwright
  template:
    metadata:
      labels:
        app.kubernetes.io/name: urlwright
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8000"
    spec:
      automountServiceAccountToken: false
      # Kubernetes would otherwise set URLWRIGHT_* variables of its own, after the Service's name.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: urlwright
      containers:
        - name: urlwright
          image: urlwright:1.1.0
          ports:
            - name: http
              containerPort: 8000
          resources:
            # The CPU limit sets the number of workers. Each stays under 512 MB.
            requests: { cpu: "1", memory: 384Mi }
            limits: { cpu: "1", memory: 768Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 1
            failureThreshold: 30
          readinessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 5
            timeoutSeconds: 5
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 10
            timeoutSeconds: 10
          lifecycle:
            # Keep serving until the endpoint's removal has reached every node.
            preStop:
              exec:
                command: [sleep, "5"]
---
apiVersion: v1
kind: Service
metadata:
  name: urlwright
spec:
  selector:
    app.kubernetes.io/name: urlwright
  ports:
    - name: http
      port: 80
      targetPort: http
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: urlwright
spec:
  scaleTargetRef:
    apiVersion: apps/v1
    kind: Deployment
    name: urlwright
  minReplicas: 2
  maxReplicas: 20
  metrics:
    - type: Resource
      resource:
        name: cpu
        target:
          type: Utilization
          averageUtilization: 70
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: urlwright
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: urlwright
---
# The service never opens a connection or resolves a name, so it gets no egress, not even DNS.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: urlwright-no-egress
spec:
  podSelector:
    matchLabels:
      app.kubernetes.io/name: urlwright
  policyTypes: [Egress]
