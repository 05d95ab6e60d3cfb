<?xml version="1.0" encoding="UTF-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
  <url><loc>https://example.com/</loc></url>
  <url><loc>https://example.com/about</loc></url>
  <url><loc>https://example.com/guides/%E5%AD%90%E7%B6%B2%E8%B7%AF</loc></url>
  <url><loc>https://example.com/help</loc></url>
  <url><loc>https://example.com/offers</loc></url>
</urlset>
