<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url><loc>https://example.com/</loc></url>
  <url><loc>https://example.com/faq</loc></url>
  <url><loc>https://example.com/jobs</loc></url>
  <url><loc>https://example.com/page.php?id=7</loc></url>
  <url><loc>https://example.com/sale</loc></url>
  <url><loc>https://example.com/team.html</loc></url>
</urlset>
