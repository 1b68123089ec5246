import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/stix-two-text/wght-italic.css';
import './styles/base.css';
import './styles/layout.css';
import './styles/controls.css';
import './styles/choices.css';
import './styles/plots.css';
import './styles/results.css';
import { createRoot } from 'react-dom/client';
import { App } from './app.tsx';
import { connectLanes } from './engine/lanes.ts';
import { connectHistory } from './state/history.ts';
import { watchGestures } from './state/store.ts';

watchGestures();
connectHistory();
connectLanes();
createRoot(document.getElementById('root')!).render(<App />);
