<?xml version="1.0" encoding="UTF-8"?>
{#- Instant navigation reads this. It has no dates, so that two builds of one commit are alike. #}
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
{%- for file in pages %}
  <url><loc>{{ file.page.canonical_url | e }}</loc></url>
{%- endfor %}
</urlset>
