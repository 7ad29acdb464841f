export const GLOSSARY: Readonly<Record<string, string>> = {
  'Server seed': 'The site’s secret, from which the results are worked out. It is revealed after play.',
  Commitment:
    'A fingerprint of that secret, also called its hash. Shown before play, it keeps the site from changing the secret.',
  'Client seed':
    'Your own text, mixed into every result. Set after the commitment, it keeps the site from picking a secret that suits it.',
  Nonce: 'The count of bets or hands under these seeds, which makes each result different.',
};
