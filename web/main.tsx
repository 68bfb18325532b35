import { createRoot } from 'react-dom/client';
import { App } from './frame/app.js';

const root = document.getElementById('console');
if (root) createRoot(root).render(<App />);
