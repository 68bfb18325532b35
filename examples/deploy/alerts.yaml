# Prometheus alert rules. They expect the scrape job to be named "sheaf".
groups:
  - name: sheaf
    rules:
      - alert: SheafDown
        expr: up{job="sheaf"} == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: 'Sheaf at {{ $labels.instance }} does not answer.'
      - alert: SheafStoreDown
        expr: sheaf_store_up == 0
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: 'Sheaf cannot read its store. The log has the cause.'
      - alert: SheafHarvestersFail
        expr: rate(requests_failed_total{job="sheaf"}[10m]) > 0.05 * rate(requests_total{job="sheaf"}[10m])
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: 'More than 5% of OAI-PMH requests fail.'
      - alert: SheafSourceStale
        # Only for sources that fail, since one that is imported by hand may rest for months.
        expr: >
          time() - sheaf_source_last_success_timestamp_seconds > 2 * 86400
          and on (instance, source) sheaf_source_last_run_state{state=~"failed|died"} == 1
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: 'The source {{ $labels.source }} has failed for two days. Run "sheaf status".'
      - alert: SheafQuarantineGrows
        expr: delta(sheaf_source_quarantined_records[1d]) > 50
        labels: { severity: info }
        annotations:
          summary: 'The quarantine of {{ $labels.source }} has grown. Run "sheaf quarantine list".'
      - alert: SheafRecordsDrop
        expr: records_total_without_deleted < 0.8 * (records_total_without_deleted offset 1h)
        labels: { severity: warning }
        annotations:
          summary: 'A fifth of the public records have gone within an hour.'
