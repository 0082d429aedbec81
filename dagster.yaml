telemetry: {enabled: false}
